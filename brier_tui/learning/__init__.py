"""The ledger and its edits, lessons, and how answers are read, marked and explained."""
