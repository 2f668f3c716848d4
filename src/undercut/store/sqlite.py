"""How connections to SQLite are set up and used."""

import sqlite3
import time
from functools import partial
from pathlib import Path
from typing import cast

from sqlalchemy import URL, Connection, Engine, create_engine, event

from undercut.store.errors import StoreError


def new_engine(url: URL) -> Engine:
    if sqlite3.sqlite_version_info < (3, 35):
        raise StoreError(f"Undercut needs SQLite 3.35, and Python has {sqlite3.sqlite_version}.")
    file = Path(str(url.database))
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        # It holds every hand in play.
        file.touch(0o600)
    url = url.set(query={"timeout": "10", **url.query})
    # A write empties every other connection's page cache, so the same one is used when it can be.
    engine = create_engine(url, hide_parameters=True, pool_use_lifo=True)
    event.listen(engine, "connect", _configure)
    return engine


def begin_write(connection: Connection) -> None:
    """The driver would begin only at an INSERT, UPDATE or DELETE, and leave out what is before."""
    connection.exec_driver_sql("BEGIN IMMEDIATE")


def interrupt(driver: object) -> None:
    """From another thread, ends the statement that is running."""
    cast(sqlite3.Connection, driver).interrupt()


def _configure(connection: sqlite3.Connection, _: object) -> None:
    # Processes that start together can collide here, and SQLite doesn't wait by itself.
    give_up = time.monotonic() + 5
    while True:
        try:
            connection.execute("PRAGMA journal_mode=WAL")
            break
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                raise
            time.sleep(0.1)
    connection.execute("PRAGMA synchronous=FULL")
    connection.execute("PRAGMA fullfsync=ON")
    connection.execute("PRAGMA foreign_keys=ON")
    # Or the log of a migration would keep its size until the server stops.
    connection.execute(f"PRAGMA journal_size_limit={64 * 2**20}")
    # Bytes that aren't text spoil their own row, instead of every row read with it.
    connection.text_factory = partial(bytes.decode, errors="backslashreplace")
