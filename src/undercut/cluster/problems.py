"""Logs what goes wrong, without letting one lasting problem flood the log."""

import time
from collections.abc import Mapping

import structlog

from undercut.cluster.metrics import PROBLEMS

_QUIET_FOR = 60.0
_MOST_REMEMBERED = 10_000

log = structlog.get_logger()
_logged_at: dict[tuple[str, ...], float] = {}


def report(
    event: str,
    error: BaseException | None = None,
    details: Mapping[str, str] | None = None,
    /,
    **about: str,
) -> None:
    """The same event about the same thing is logged once a minute, and counted every time.

    `details` are logged too, but don't make it a different problem.
    """
    PROBLEMS.labels(event).inc()
    key, now = (event, type(error).__name__, *about.values()), time.monotonic()
    if key in _logged_at and now < _logged_at[key] + _QUIET_FOR:
        return
    if len(_logged_at) >= _MOST_REMEMBERED:
        _logged_at.clear()
    _logged_at[key] = now
    log.error(event, exc_info=error, **about, **details or {})


def abridged(secret_id: str) -> str:
    """Enough of an id for an operator to find its row, and too little to be a link."""
    return secret_id[:8]
