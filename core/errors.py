"""The error that an operator is meant to read."""


class SetupError(Exception):
    """Something that the operator must fix. The message gives the cause and the fix, and no traceback is shown."""
