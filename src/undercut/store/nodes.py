"""Heartbeats, by which nodes learn that another has died or stalled."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from undercut.store.database import Database
from undercut.store.schema import nodes

_FORGET_AFTER = 3600


class Pulse(NamedTuple):
    beat: float
    # When the node last came back from being down, or from losing the store.
    steady_since: float


class Nodes:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def beat(self, node: str, address: str, pulse: Pulse) -> dict[str, Pulse]:
        """Records this node's heartbeat, and returns every node's latest."""

        def job(connection: Connection) -> dict[str, Pulse]:
            if not connection.execute(
                update(nodes).where(nodes.c.id == node), pulse._asdict()
            ).rowcount:
                # Two can't listen on one address, so whoever had ours is certainly gone.
                gone = (nodes.c.address == address) | (nodes.c.beat < pulse.beat - _FORGET_AFTER)
                connection.execute(delete(nodes).where(gone))
                connection.execute(
                    insert(nodes), {"id": node, "address": address, **pulse._asdict()}
                )
            return _pulses(connection)

        return await self._database.write(job)

    async def pulses(self) -> dict[str, Pulse]:
        return await self._database.read(_pulses)

    async def leave(self, node: str) -> None:
        removal = delete(nodes).where(nodes.c.id == node)
        await self._database.write(lambda connection: connection.execute(removal))


def _pulses(connection: Connection) -> dict[str, Pulse]:
    return {row.id: Pulse(row.beat, row.steady_since) for row in connection.execute(select(nodes))}
