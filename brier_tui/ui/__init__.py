"""The Textual front end."""

import os

# Read when Textual is imported. That protocol renames the keypad's keys and breaks dead keys.
os.environ["TEXTUAL_DISABLE_KITTY_KEY"] = "1"
