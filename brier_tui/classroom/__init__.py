"""A class over SSH: one server, a process for each seat, and the facilitator's screen."""
