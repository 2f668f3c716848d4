"""What the database knows of itself: the site's time, and whether it has been restored."""

import secrets
import sqlite3
import time
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, func, select, update

from undercut.store.schema import nodes, site

# Restoring a dump creates each relation anew, under a new number.
_POSTGRESQL_HOME = (
    "SELECT concat_ws(' ', oid, 'site'::regclass::oid, 'tables'::regclass::oid)"
    " FROM pg_database WHERE datname = current_database()"
)


class SiteState(NamedTuple):
    """The `site` row, as a heartbeat finds it."""

    beat: float
    era: int
    was_restored: bool


def read_site(connection: Connection) -> SiteState:
    """Starts a new era if the database isn't where it was."""
    row, home = connection.execute(select(site)).one(), _home_of(connection)
    was_restored = row.home not in (None, home)
    # Later than the eras that a restore has lost, too.
    era = max(row.era + 1, int(time.time())) if was_restored else row.era
    if row.home != home:
        connection.execute(update(site).values(era=era, home=home))
    return SiteState(row.beat, era, was_restored)


def is_in_era(connection: Connection, era: int) -> bool:
    """False after a restore, even one that no heartbeat has found yet."""
    row = connection.execute(select(site)).one()
    return bool(row.era == era and row.home == _home_of(connection))


def keep_time(connection: Connection) -> None:
    """Saves the site's time from heartbeats that are about to be dropped."""
    latest = select(func.max(nodes.c.beat)).scalar_subquery()
    connection.execute(update(site).where(site.c.beat < latest).values(beat=latest))


def mark_as_copy(copy: sqlite3.Connection) -> None:
    """Makes a SQLite database of any format count as restored, even over its own original."""
    copy.execute(f"PRAGMA user_version = {1 + secrets.randbelow(2**31 - 1)}")


def carry_over(source: Connection, original: Path, target: Connection) -> None:
    """For a move from a snapshot of a SQLite file. A move is no restore, but may follow one."""
    keep_time(source)
    row = source.execute(select(site)).one()
    home = None if row.home == _sqlite_home(source, original) else row.home
    target.execute(update(site).values(beat=row.beat, era=row.era, home=home))


def _home_of(connection: Connection) -> str:
    if connection.dialect.name == "sqlite":
        return _sqlite_home(connection, Path(str(connection.engine.url.database)))
    return str(connection.exec_driver_sql(_POSTGRESQL_HOME).scalar())


def _sqlite_home(connection: Connection, file: Path) -> str:
    return f"{file.stat().st_ino} {connection.exec_driver_sql('PRAGMA user_version').scalar()}"
