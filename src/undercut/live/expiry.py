"""Closes tables that have been abandoned. Finished games stay as they are."""

import time
from contextlib import suppress

import structlog

from undercut.live.rooms import Rooms
from undercut.live.roster import Roster
from undercut.store.tables import Tables
from undercut.table.commands import Expire, RefusedError

_DAY = 24 * 3600
ABANDONED_AFTER = {"waiting": 3 * _DAY, "playing": 30 * _DAY}
SWEEP_EVERY = 600

log = structlog.get_logger()


async def expire_abandoned(tables: Tables, rooms: Rooms, roster: Roster) -> None:
    """Every node sweeps, and the version check lets only one close each table."""
    for status, seconds in ABANDONED_AFTER.items():
        untouched = await tables.untouched_since(status, time.time() - seconds)
        for table_id, version in untouched:
            room = await rooms.open(table_id)
            if room.version == version:
                with suppress(RefusedError):
                    await rooms.apply(room, Expire(await roster.dead_among(room.nodes_named())))
        if untouched:
            log.info("tables_expiring", status=status, count=len(untouched))
