"""Puts a backup in place of a SQLite database."""

import itertools
import os
import shutil
import sqlite3
import sys
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from alembic.script import ScriptDirectory

from undercut.store.copying import copy_pages
from undercut.store.engine import parse_url
from undercut.store.errors import StoreError, cause_of
from undercut.store.migrating import Progress
from undercut.store.site import mark_as_copy
from undercut.store.sqlite_lock import refuse_if_in_use, sole_connection

# SQLite lays these over whichever database has their name.
_LOGS = ("-wal", "-journal")
_IN_EVERY_FORMAT = {"alembic_version", "players", "tokens", "tables", "deals"}


def restore(backup: Path, url: str, progress: Progress) -> Path | None:
    """Returns where the old database is kept, if there was one.

    One rename makes the change, so a kill leaves either the old site or the backup's, whole.
    """
    parsed = parse_url(url)
    if parsed.drivername != "sqlite":
        raise StoreError("This restores SQLite. For PostgreSQL, use pg_restore.")
    database = Path(os.path.realpath(str(parsed.database)))
    draft = Path(f"{database}.{os.getpid()}.part")
    try:
        if not backup.is_file():
            raise StoreError(f"There is no backup at {backup}.")
        if database.exists() and database.samefile(backup):
            raise StoreError(f"{backup} is the database itself. Name a backup of it.")
        refuse_if_in_use(database)
        database.parent.mkdir(parents=True, exist_ok=True)
        _create_draft(draft, database)
        _copy_and_check(backup, draft, progress)
        return _swap(draft, database)
    except (sqlite3.Error, OSError) as error:
        raise StoreError(f"Can't restore {backup} to {database}: {cause_of(error)}") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def _create_draft(draft: Path, database: Path) -> None:
    draft.unlink(missing_ok=True)
    # It holds every hand in play.
    draft.touch(0o600)
    if sys.platform != "win32" and os.geteuid() == 0:
        # Or a restore under sudo would lock the server's own user out.
        owner = (database if database.exists() else database.parent).stat()
        os.chown(draft, owner.st_uid, owner.st_gid)


def _copy_and_check(backup: Path, draft: Path, progress: Progress) -> None:
    real = backup.resolve()
    # Even to read, SQLite may make files beside a database, unless told that it never changes.
    mode = "mode=ro" if any(Path(f"{real}{log}").exists() for log in _LOGS) else "immutable=1"
    damaged = StoreError(f"{backup} is damaged, so nothing was changed.")
    try:
        with (
            closing(sqlite3.connect(f"{real.as_uri()}?{mode}", uri=True)) as source,
            closing(sqlite3.connect(draft)) as copy,
        ):
            _check_format(source, backup)
            copy_pages(source, copy, progress)
            if copy.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise damaged
            mark_as_copy(copy)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB:
            raise _not_ours(backup) from None
        raise damaged if _is_damage(error) else error from None


def _check_format(source: sqlite3.Connection, backup: Path) -> None:
    relations = {name for (name,) in source.execute("SELECT name FROM sqlite_master")}
    if not relations >= _IN_EVERY_FORMAT:
        raise _not_ours(backup)
    (found,) = source.execute("SELECT max(version_num) FROM alembic_version").fetchone()
    if not str(found).isdecimal():
        raise _not_ours(backup)
    migrations = ScriptDirectory(Path(__file__).with_name("migrations"))
    if found not in {script.revision for script in migrations.walk_revisions()}:
        raise StoreError(
            f"{backup} has format {found}, which is newer than this Undercut. Upgrade it."
        )


def _swap(draft: Path, database: Path) -> Path | None:
    refuse_if_in_use(database)
    with ExitStack() as held:
        # Opening an empty file would make SQLite delete the log, which may be all that is left.
        if database.exists() and database.stat().st_size:
            _lock_and_settle(database, held)
        kept = _unused_name(database)
        found = [suffix for suffix in ("", *_LOGS) if Path(f"{database}{suffix}").exists()]
        if "" in found:
            _keep(database, kept, held)
        for log in filter(None, found):
            Path(f"{database}{log}").replace(f"{kept}{log}")
        Path(f"{database}-shm").unlink(missing_ok=True)
        _sync_folder(database.parent)
        if sys.platform == "win32":
            # Windows replaces no file that is open.
            held.close()
        draft.replace(database)
        _sync_folder(database.parent)
    return Path(f"{kept}{found[0]}") if found else None


def _lock_and_settle(database: Path, held: ExitStack) -> None:
    """Folds a crash's log into the file, which is then whole without it, if it is sound at all."""
    try:
        connection = held.enter_context(sole_connection(database))
        # Not DELETE: under an exclusive lock, that leaves a journal until the connection closes.
        connection.execute("PRAGMA journal_mode=MEMORY")
    except sqlite3.DatabaseError as error:
        if not _is_damage(error):
            raise
        held.close()


def _keep(database: Path, kept: Path, held: ExitStack) -> None:
    """Not a rename: a server started after a kill would find nothing, and make an empty site."""
    try:
        kept.hardlink_to(database)
    except OSError:
        # Not every file system has links. Closing the original now would drop SQLite's lock.
        original = held.enter_context(database.open("rb"))
        kept.touch(0o600)
        with kept.open("wb") as copy:
            shutil.copyfileobj(original, copy)
            copy.flush()
            os.fsync(copy.fileno())


def _unused_name(database: Path) -> Path:
    stem = f"{database}.replaced-{time.strftime('%Y%m%d-%H%M%S')}"
    names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
    return next(Path(n) for n in names if not any(Path(n + s).exists() for s in ("", *_LOGS)))


def _sync_folder(folder: Path) -> None:
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _is_damage(error: sqlite3.DatabaseError) -> bool:
    return error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def _not_ours(backup: Path) -> StoreError:
    return StoreError(f"{backup} isn't an Undercut database, so nothing was changed.")
