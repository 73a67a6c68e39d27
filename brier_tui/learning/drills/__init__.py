"""Practice: drills made from seeds, and the schedule that picks them. It knows no store."""
