"""Heartbeats, by which nodes agree on the time and learn that another has died or stalled."""

from collections.abc import Callable
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select, update

from undercut.store.database import Database
from undercut.store.migrating import is_current
from undercut.store.schema import nodes
from undercut.store.site import SiteState, is_in_era, keep_time, read_site

_FORGET_AFTER = 3600


class Heartbeat(NamedTuple):
    """A node's latest sign of life."""

    beat: float
    # When the node last came back from being down, or from losing the store.
    steady_since: float
    # The same moment as `beat`, by the calendar.
    written: float


class Nodes:
    """Each node has a row while it runs."""

    def __init__(self, database: Database) -> None:
        self._database = database

    @property
    def stuck_for(self) -> float:
        """How long the write that a heartbeat would be waiting behind has taken so far."""
        return self._database.stuck_for

    async def beat(
        self, node: str, address: str, following: Callable[[Heartbeat], Heartbeat]
    ) -> tuple[SiteState, dict[str, Heartbeat]]:
        """Stores the heartbeat that follows the site's latest, and returns every node's."""

        def job(connection: Connection) -> tuple[SiteState, dict[str, Heartbeat]]:
            if not is_current(connection):
                self._database.stop_writing("The database has another format now. Restart.")
            site, known = read_site(connection), _heartbeats(connection)
            ours = following(max([Heartbeat(site.beat, 0, 0), *known.values()]))
            if not connection.execute(
                update(nodes).where(nodes.c.id == node), ours._asdict()
            ).rowcount:
                # Two can't listen on one address, so whoever had ours is certainly gone.
                gone = (nodes.c.address == address) | (nodes.c.beat < ours.beat - _FORGET_AFTER)
                connection.execute(delete(nodes).where(gone))
                connection.execute(
                    insert(nodes), {"id": node, "address": address, **ours._asdict()}
                )
                known = _heartbeats(connection)
            return site, known | {node: ours}

        return await self._database.write(job)

    async def heartbeats(self) -> dict[str, Heartbeat]:
        return await self._database.read(_heartbeats)

    async def note_playing(self, node: str, people: int) -> None:
        change = update(nodes).where(nodes.c.id == node, nodes.c.playing != people)
        await self._database.write(lambda db: db.execute(change.values(playing=people)))

    async def count_playing(self, alive_since: float) -> int:
        query = select(func.sum(nodes.c.playing)).where(nodes.c.beat > alive_since)
        return await self._database.read(lambda db: db.scalar(query)) or 0

    async def is_in_era(self, era: int) -> bool:
        # A SQLite file can't be restored under a running node.
        if self._database.is_sqlite:
            return True
        return await self._database.read(lambda db: is_in_era(db, era))

    async def leave(self, node: str) -> None:
        def job(connection: Connection) -> None:
            keep_time(connection)
            connection.execute(delete(nodes).where(nodes.c.id == node))

        await self._database.write(job)


def _heartbeats(connection: Connection) -> dict[str, Heartbeat]:
    rows = connection.execute(select(nodes))
    return {row.id: Heartbeat(row.beat, row.steady_since, row.written) for row in rows}
