"""Calls a listener, whose failure must cost no other notice and no publisher."""

import structlog

from undercut.bus.interface import Listener

log = structlog.get_logger()


def notify(listener: Listener, table_id: str, version: int) -> None:
    try:
        listener(table_id, version)
    except Exception:
        log.exception("bus_listener_failed")
