"""Pages drawn as lines of styled text, for the Textual app and for printed reports."""
