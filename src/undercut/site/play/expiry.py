"""Sees to tables whose due time has come, whether or not anyone has them open."""

import asyncio

from undercut.cluster.node import Node
from undercut.cluster.problems import abridged
from undercut.cluster.supervisor import attempt
from undercut.site.play.rooms import Rooms
from undercut.store.tables import Tables
from undercut.table.commands import Expire

_SWEEP_EVERY = 1.0
_MOST_AT_ONCE = 100
_DEADLINE = 30.0
_TRY_AGAIN_AFTER = 3600.0


class Expiry:
    """Every node sweeps, and the version check lets only one close each table."""

    def __init__(self, rooms: Rooms, tables: Tables, node: Node) -> None:
        self._rooms = rooms
        self._tables = tables
        self._node = node

    def start(self) -> None:
        self._node.repeat("due_tables", self.sweep, _SWEEP_EVERY)

    async def sweep(self) -> None:
        await asyncio.gather(*map(self._see_to, await self._tables.due(_MOST_AT_ONCE)))

    async def _see_to(self, table_id: str) -> None:
        if not await attempt("expire", self._expire(table_id), _DEADLINE, table=abridged(table_id)):
            await self._tables.postpone(table_id, self._node.clock.now() + _TRY_AGAIN_AFTER)

    async def _expire(self, table_id: str) -> None:
        room = await self._rooms.open(table_id)
        dead = await self._node.membership.dead_among(room.table.nodes)
        await self._rooms.change_in(room, Expire(dead))
