"""Copies a whole site: to a backup file, or into another database."""

import os
import sqlite3
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import structlog
from sqlalchemy import URL, Connection, func, insert, select
from sqlalchemy import Table as Relation
from sqlalchemy.exc import SQLAlchemyError

from undercut.store.engine import existing_file, lock_for_migration, open_engine, parse_url
from undercut.store.errors import StoreError, cause_of
from undercut.store.migrating import Progress
from undercut.store.migrations.salvage import as_text, fit_for, reading_any_text
from undercut.store.schema import metadata, nodes, site
from undercut.store.site import carry_over, mark_as_copy
from undercut.store.sqlite_lock import sole_connection

_ROWS_A_TRIP = 1000
_COPIED = [relation for relation in metadata.sorted_tables if relation not in (nodes, site)]

log = structlog.get_logger()


def back_up(url: str, destination: Path, progress: Progress) -> None:
    """A consistent snapshot, taken while the site goes on. It appears whole or not at all."""
    source = _existing_sqlite_file(url)
    draft = Path(f"{destination}.{os.getpid()}.part")
    try:
        if destination.exists():
            raise StoreError(f"{destination} already exists. Choose a new name.")
        if not destination.parent.is_dir():
            raise StoreError(f"There is no folder {destination.parent} to put the copy in.")
        # The copy holds every hand in play.
        draft.touch(0o600)
        with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(draft)) as copy:
            # An open read pins one snapshot. Without it, each move would restart the copy.
            live.execute("BEGIN")
            live.execute("SELECT * FROM alembic_version").fetchall()
            copy_pages(live, copy, progress)
            mark_as_copy(copy)
            if copy.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise StoreError(f"The copy of {source} is damaged, so it wasn't kept.")
        draft.replace(destination)
    except (sqlite3.Error, OSError) as error:
        raise StoreError(f"Can't back {source} up to {destination}: {cause_of(error)}") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def copy_pages(source: sqlite3.Connection, copy: sqlite3.Connection, progress: Progress) -> None:
    """The copy is one file, with no log beside it."""
    source.backup(copy, pages=2048, progress=lambda _, left, of: progress(of - left, of))
    copy.execute("PRAGMA journal_mode=DELETE")


def transfer(source_url: str, target_url: str, progress: Progress) -> dict[str, int]:
    """All or nothing, into an empty database. Returns the rows copied, by relation."""
    file = _existing_sqlite_file(source_url)
    if parse_url(target_url).drivername == "sqlite":
        raise StoreError("The target must be postgresql://USER@HOST/NAME.")
    try:
        with ExitStack() as held:
            original = held.enter_context(sole_connection(file))
            target_engine = open_engine(target_url)
            held.callback(target_engine.dispose)
            # Opening a database migrates it, and the source must stay fit for its own release.
            folder = held.enter_context(TemporaryDirectory(".part", f"{file.name}.", file.parent))
            snapshot = Path(folder, "snapshot.db")
            with closing(sqlite3.connect(snapshot)) as copy:
                copy_pages(original, copy, progress)
            source_engine = open_engine(str(URL.create("sqlite", database=str(snapshot))), progress)
            held.callback(source_engine.dispose)
            with source_engine.connect() as source, target_engine.begin() as target:
                lock_for_migration(target)
                with reading_any_text(source):
                    counts = _copy_rows(source, target, progress)
                carry_over(source, file, target)
                target.exec_driver_sql(f"ANALYZE {', '.join(counts)}")
                return counts
    except (SQLAlchemyError, sqlite3.Error, OSError) as error:
        raise StoreError(f"Nothing was copied: {cause_of(error)}") from None


def _copy_rows(source: Connection, target: Connection, progress: Progress) -> dict[str, int]:
    if any(_counts(target).values()):
        raise StoreError("The target already holds a site. It must be empty.")
    counts, copied = _counts(source), 0
    for relation in _COPIED:
        sent = 0
        for rows in source.execute(select(relation)).partitions(_ROWS_A_TRIP):
            fitted = [_fitted(relation, row) for row in rows]
            target.execute(insert(relation), fitted)
            sent += sum(hash(tuple(row.values())) for row in fitted)
            copied += len(rows)
            progress(copied, sum(counts.values()))
        if sent != _fingerprint(target, relation):
            raise StoreError(f"The copy of {relation.name} differs, so nothing was kept.")
    return counts


def _fitted(relation: Relation, row: Sequence[object]) -> dict[str, object]:
    """So that one damaged value doesn't keep a whole site from moving."""
    fitted = {c.name: fit_for(c, value) for c, value in zip(relation.c, row, strict=True)}
    if tuple(fitted.values()) != tuple(row):
        log.error("row_damaged", relation=relation.name, key=as_text(row[0])[:8])
    return fitted


def _existing_sqlite_file(url: str) -> Path:
    parsed = parse_url(url)
    if parsed.drivername != "sqlite":
        raise StoreError("This copies from SQLite. For PostgreSQL, use pg_dump.")
    return existing_file(parsed)


def _counts(connection: Connection) -> dict[str, int]:
    return {t.name: connection.scalar(select(func.count()).select_from(t)) or 0 for t in _COPIED}


def _fingerprint(connection: Connection, relation: Relation) -> int:
    """The same for the same rows in any order."""
    rows = connection.execute(select(relation).execution_options(yield_per=_ROWS_A_TRIP))
    return sum(hash(tuple(row)) for row in rows)
