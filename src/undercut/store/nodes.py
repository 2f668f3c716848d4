"""Heartbeats, by which nodes learn that another has died."""

from sqlalchemy import Connection, delete, insert, select, update

from undercut.store.database import Database
from undercut.store.schema import nodes

_FORGET_AFTER = 3600


class Nodes:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def beat(self, node: str, address: str, now: float) -> dict[str, float]:
        """Records this node's heartbeat, and returns every node's latest."""

        def job(connection: Connection) -> dict[str, float]:
            if not connection.execute(
                update(nodes).where(nodes.c.id == node), {"beat": now}
            ).rowcount:
                # Two can't listen on one address, so whoever had ours is certainly gone.
                gone = (nodes.c.address == address) | (nodes.c.beat < now - _FORGET_AFTER)
                connection.execute(delete(nodes).where(gone))
                connection.execute(insert(nodes), {"id": node, "address": address, "beat": now})
            return _beats(connection)

        return await self._database.write(job)

    async def beats(self) -> dict[str, float]:
        return await self._database.read(_beats)

    async def leave(self, node: str) -> None:
        removal = delete(nodes).where(nodes.c.id == node)
        await self._database.write(lambda connection: connection.execute(removal))


def _beats(connection: Connection) -> dict[str, float]:
    return {row.id: row.beat for row in connection.execute(select(nodes.c.id, nodes.c.beat))}
