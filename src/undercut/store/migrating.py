"""Brings a database up to this release's format."""

from collections.abc import Callable
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from undercut.store.errors import StoreError

FORMAT = "5"

# Told how much is done, and of how much.
Progress = Callable[[int, int], None]


def migrate(connection: Connection, progress: Progress | None) -> None:
    config = Config(attributes={"connection": connection, "progress": progress})
    folder = Path(__file__).with_name("migrations")
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    current = MigrationContext.configure(connection).get_current_revision()
    if current is not None and current not in known:
        raise StoreError(
            f"The database has format {current}, which is newer than this Undercut. Upgrade it."
        )
    command.upgrade(config, FORMAT)


def require_current(connection: Connection) -> None:
    """For a command that mustn't migrate a database from under the nodes that use it."""
    if MigrationContext.configure(connection).get_current_revision() != FORMAT:
        raise StoreError(
            "That database holds no site of this release. Run `undercut serve` on it first, "
            "or use the release that it runs."
        )


def is_current(connection: Connection) -> bool:
    """False once another release has migrated the database. It is empty during a restore."""
    stored = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    return stored in (FORMAT, None)
