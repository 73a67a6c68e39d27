"""The one kind of failure that users are shown."""


class UserError(Exception):
    """A fault that the user can put right. Its message is printed in place of a traceback."""
