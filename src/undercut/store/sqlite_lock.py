"""Tells, by SQLite's own locks, whether a database is in use, and keeps everyone else out."""

import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from undercut.store.errors import StoreError

# Every connection to a database in WAL mode holds a shared lock on this byte of the -shm file.
_IN_USE_BYTE = 128


@contextmanager
def sole_connection(database: Path) -> Iterator[sqlite3.Connection]:
    """Even an idle connection elsewhere is noticed, and none can be made until this one closes."""
    with closing(sqlite3.connect(database, timeout=0.5, isolation_level=None)) as connection:
        try:
            connection.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise _in_use(database) from None
            raise
        yield connection


def refuse_if_in_use(database: Path) -> None:
    """Changes nothing, and notices even a server whose file has been deleted or overwritten."""
    if sys.platform != "win32":
        import fcntl

        with suppress(FileNotFoundError), Path(f"{database}-shm").open("r+b") as index:
            try:
                fcntl.lockf(index, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, _IN_USE_BYTE)
            except (BlockingIOError, PermissionError):
                raise _in_use(database) from None


def _in_use(database: Path) -> StoreError:
    return StoreError(
        f"The site is running, or another program has {database} open. Stop it first."
    )
