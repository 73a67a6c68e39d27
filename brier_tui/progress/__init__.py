"""What learners have done, kept in SQLite."""
