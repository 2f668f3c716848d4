"""What the store can fail with."""

import sqlite3

from sqlalchemy.exc import DataError, DBAPIError, IntegrityError, StatementError

# What a driver raises, unwrapped, for a lone surrogate or a number too large to send.
UNSENDABLE = (UnicodeEncodeError, OverflowError)
# SQLSTATE classes: one row changed twice by a statement, and a value too large to index.
_OTHER_REFUSALS = ("21", "54")


class StoreError(Exception):
    """The database can't be used. After a write, it is unknown whether the write took effect."""


class RejectedError(Exception):
    """The database works, but refused this job's own data. Nothing was written."""


def is_rejection(error: Exception) -> bool:
    if isinstance(error, DBAPIError):
        state = getattr(error.orig, "sqlstate", None) or ""
        return isinstance(error, IntegrityError | DataError) or state.startswith(_OTHER_REFUSALS)
    return isinstance(error, (StatementError, *UNSENDABLE))


def cause_of(error: Exception) -> str:
    """One line, without any row's values: they hold hidden cards, names and table links."""
    cause = error.orig if isinstance(error, StatementError) else error
    if is_rejection(error) and not isinstance(cause, sqlite3.Error):
        # These messages quote the value, so only the kind of fault and its place are given.
        details = getattr(cause, "diag", None)
        place = details and (details.constraint_name or details.column_name)
        return type(cause).__name__ + (f" ({place})" if place else "")
    # A plain sqlite3 connection quotes stored text that it can't decode.
    return str(cause).partition("\n")[0].partition(" with text '")[0] or type(cause).__name__
