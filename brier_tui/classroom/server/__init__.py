"""The one process that speaks SSH, knows who is who, and holds the state of the room."""
