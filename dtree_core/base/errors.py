"""The one exception that bad input raises."""


class DataError(ValueError):
    """A table, file or option that cannot be used. The message names the cause."""
