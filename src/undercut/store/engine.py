"""Opens a database from its URL, with the settings that make a commit durable."""

import os
import sqlite3
import time
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url, update
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from undercut.store.errors import StoreError, cause_of
from undercut.store.migrating import Progress, migrate
from undercut.store.schema import nodes

_MIGRATION_LOCK = 0x67696E


def open_engine(url: str, progress: Progress | None = None) -> Engine:
    """Creates or migrates the database, and proves that it can be written."""
    parsed = parse_url(url)
    try:
        engine = _sqlite(parsed) if parsed.drivername == "sqlite" else _postgresql(parsed)
        try:
            with engine.begin() as connection:
                lock_for_migration(connection)
                migrate(connection, progress)
                connection.execute(update(nodes).where(nodes.c.id == "").values(beat=0))
        except BaseException:
            engine.dispose()
            raise
    except (SQLAlchemyError, sqlite3.Error, OSError) as error:
        where = parsed.database if parsed.drivername == "sqlite" else str(parsed)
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


def lock_for_migration(connection: Connection) -> None:
    """Nodes that start together take turns, so only the first finds anything to migrate."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        for timeout in ("idle_in_transaction_session_timeout", "statement_timeout"):
            connection.exec_driver_sql(f"SET LOCAL {timeout} = 0")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")


def _sqlite(url: URL) -> Engine:
    if sqlite3.sqlite_version_info < (3, 35):
        raise StoreError(f"Undercut needs SQLite 3.35, and Python has {sqlite3.sqlite_version}.")
    file = Path(str(url.database))
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        # It holds every hand in play.
        file.touch(0o600)
    # A write empties every other connection's page cache, so the same one is used when it can be.
    engine = create_engine(
        url, connect_args={"timeout": 10}, hide_parameters=True, pool_use_lifo=True
    )

    @event.listens_for(engine, "connect")
    def make_durable(connection: sqlite3.Connection, _: object) -> None:
        # Processes that start together can collide here, and SQLite doesn't wait by itself.
        for _attempt in range(50):
            try:
                connection.execute("PRAGMA journal_mode=WAL")
                break
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                time.sleep(0.1)
        connection.execute("PRAGMA synchronous=FULL")
        connection.execute("PRAGMA fullfsync=ON")

    return engine


def _postgresql(url: URL) -> Engine:
    impatient = {"connect_timeout": 3, "tcp_user_timeout": 10_000, "keepalives_idle": 5}
    try:
        engine = create_engine(url, connect_args=impatient, hide_parameters=True)
    except ImportError:
        raise StoreError('PostgreSQL needs the cluster extra: pip install ".[cluster]"') from None

    @event.listens_for(engine, "connect")
    def make_durable(connection: DBAPIConnection, _: object) -> None:
        # The timeouts free the locks of a node that has frozen in mid-transaction.
        connection.cursor().execute(
            "SET synchronous_commit = on; SET idle_in_transaction_session_timeout = '5s';"
            " SET statement_timeout = '30s'"
        )
        connection.commit()

    return engine
