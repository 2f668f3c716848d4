"""`undercut backup`, `restore` and `transfer`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from undercut.cli.failure import CommandError
from undercut.cli.options import DatabaseOption, database_url


def backup(
    file: Annotated[Path, typer.Argument(help="Where to write the copy. It must not exist.")],
    database: DatabaseOption = None,
) -> None:
    """Copy a SQLite site to a file, safely, while it runs."""
    from undercut.store.copying import back_up

    with _progress("Backing up") as progress:
        back_up(database_url(database), file, progress)
    print(f"Wrote {file}")


def restore(
    file: Annotated[Path, typer.Argument(help="A copy made by `undercut backup`.")],
    database: DatabaseOption = None,
) -> None:
    """Put a backup in place of a stopped SQLite site, and keep what it replaces."""
    from undercut.store import restoring

    with _progress("Restoring") as progress:
        kept = restoring.restore(file, database_url(database), progress)
    print(f"Restored {file}")
    if kept:
        print(f"What it replaced is kept as {kept}")


def transfer(
    target: Annotated[str, typer.Argument(help="An empty postgresql://… database.")],
    database: DatabaseOption = None,
) -> None:
    """Copy a stopped SQLite site into PostgreSQL, with every game."""
    from undercut.store import copying

    with _progress("Copying") as progress:
        counts = copying.transfer(database_url(database), target, progress)
    print("Copied and checked:", ", ".join(f"{rows:,} {name}" for name, rows in counts.items()))


@contextmanager
def _progress(label: str) -> Iterator[Callable[[int, int], None]]:
    from rich.console import Console
    from rich.progress import Progress

    from undercut.store.errors import StoreError

    bar = Progress(console=Console(stderr=True))
    task = bar.add_task(label, total=None)

    def show(done: int, total: int) -> None:
        bar.update(task, completed=done, total=total)
        # Not before there is progress, so that a refusal is one line.
        bar.start()

    try:
        yield show
    except StoreError as error:
        raise CommandError(error) from None
    finally:
        if bar.live.is_started:
            bar.stop()
