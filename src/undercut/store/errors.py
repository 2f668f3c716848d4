"""What the store can fail with."""

from sqlalchemy.exc import DBAPIError


class StoreError(Exception):
    """The database can't be used. After a write, it is unknown whether the write took effect."""


def cause_of(error: Exception) -> str:
    """The driver's first line. The statement's values are left out: they hold hidden cards."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    return str(cause).partition("\n")[0] or type(cause).__name__
