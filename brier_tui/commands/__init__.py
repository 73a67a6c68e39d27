"""One module for each of the trainer's own commands."""
