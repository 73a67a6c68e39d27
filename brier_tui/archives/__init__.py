"""Reading users' forecast files, and reporting on them."""
