"""Shows how far a database's migration has got."""

import sys
import time

import structlog

from undercut.store.migrating import Progress

_EVERY = 2.0

log = structlog.get_logger()


def upgrade_progress() -> Progress:
    """A line every few seconds: in words at a terminal, and in the log anywhere else."""
    shown_at = float("-inf")

    def show(done: int, total: int) -> None:
        nonlocal shown_at
        if done < total and time.monotonic() < shown_at + _EVERY:
            return
        shown_at = time.monotonic()
        if sys.stderr.isatty():
            print(f"Upgrading the database: {done:,} of {total:,} games", file=sys.stderr)
        else:
            log.info("migrating", done=done, total=total)

    return show
