"""The error that an operator is meant to read."""


class SetupError(Exception):
    """Something that the operator must mend. The message gives the cause and the mend, and no traceback is shown."""
