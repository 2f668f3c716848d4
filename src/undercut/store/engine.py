"""Opens a database from its URL, ready to use."""

import os
import sqlite3
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, make_url
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from undercut.store import postgresql, sqlite
from undercut.store.errors import StoreError, cause_of
from undercut.store.migrating import Progress, migrate, require_current


def open_engine(url: str, progress: Progress | None = None, as_it_is: bool = False) -> Engine:
    """Creates or migrates the database, and proves that it can be written."""
    parsed = parse_url(url)
    is_sqlite = parsed.drivername == "sqlite"
    if as_it_is and is_sqlite:
        existing_file(parsed)
    try:
        engine = sqlite.new_engine(parsed) if is_sqlite else postgresql.new_engine(parsed)
        try:
            with engine.begin() as connection:
                if not is_sqlite:
                    postgresql.require_utf8(connection)
                lock_for_migration(connection)
                if as_it_is:
                    require_current(connection)
                migrate(connection, progress)
                connection.exec_driver_sql("DELETE FROM alembic_version WHERE version_num = ''")
        except BaseException:
            engine.dispose()
            raise
    except (SQLAlchemyError, sqlite3.Error, OSError) as error:
        # The query can hold a password.
        where = parsed.database if is_sqlite else str(parsed.set(query={}))
        raise StoreError(f"Can't write to the database {where}: {cause_of(error)}") from None
    return engine


def parse_url(url: str) -> URL:
    try:
        parsed = make_url(url)
    except (ArgumentError, ValueError):
        parsed = URL.create("unreadable")
    if parsed.drivername in ("postgresql", "postgres", "postgresql+psycopg"):
        return parsed.set(drivername="postgresql+psycopg")
    if parsed.drivername == "sqlite" and parsed.database not in (None, "", ":memory:"):
        return parsed.set(database=os.path.expanduser(str(parsed.database)))  # noqa: PTH111
    raise StoreError("The database must be sqlite:///PATH or postgresql://USER@HOST/NAME.")


def existing_file(url: URL) -> Path:
    path = Path(str(url.database))
    if not path.is_file():
        raise StoreError(f"There is no database at {path}.")
    return path


def lock_for_migration(connection: Connection) -> None:
    """Nodes that start together take turns, so only the first finds anything to migrate."""
    if connection.dialect.name == "sqlite":
        sqlite.begin_write(connection)
    else:
        postgresql.lock_for_migration(connection)
