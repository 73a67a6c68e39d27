"""What is on a screen, as plain values. Every front end shows the same pages in its own way."""
