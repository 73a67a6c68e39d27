"""What the user can be doing, and the way between those things. No front end is known here."""
