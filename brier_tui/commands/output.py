"""Printing what is meant to be kept."""

import sys


def print_utf8(text: str) -> None:
    """The same bytes whatever the locale, so that a saved copy reads anywhere."""
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode())
