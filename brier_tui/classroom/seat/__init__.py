"""What runs in a learner's own process. No SSH library is imported here."""
