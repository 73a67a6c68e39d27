"""The line-by-line front end, for screen readers, braille displays, dumb terminals and pipes."""
