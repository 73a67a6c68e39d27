"""An audit as panels, and the ways to show them: terminal, app, web page and JSON."""
