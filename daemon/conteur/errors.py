"""The error that is meant to be read by a person."""


class UserError(Exception):
    """Bad input. The message names the cause and the fix, and holds no secret."""
