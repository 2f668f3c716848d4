"""Deletes a player. Their games stay for their rivals, without their name."""

import asyncio

from undercut.cluster.node import Node
from undercut.site.play.reseating import unseat
from undercut.site.play.rooms import Rooms
from undercut.store.follow_ups import FollowUp
from undercut.store.players import Player, Players
from undercut.store.tables import Tables
from undercut.table.commands import Forget

_DELETE = "delete_player"
_WAIT = 10.0


class Deletion:
    """A follow-up, so that once it has begun it finishes through any crash."""

    def __init__(self, players: Players, tables: Tables, rooms: Rooms, node: Node) -> None:
        self._players = players
        self._tables = tables
        self._rooms = rooms
        self._follow_ups = node.follow_ups
        node.follow_ups.handle(_DELETE, self._delete)

    async def delete(self, player: Player) -> bool:
        """They are signed out at once. False if the rest is still going on."""
        await self._players.begin_deletion(self._follow_ups.planned(_DELETE, player.id))
        return await self._follow_ups.hasten(_DELETE, [player.id], _WAIT)

    async def _delete(self, job: FollowUp) -> None:
        # A request that was already under way may seat them behind us. The store then says no.
        while True:
            await unseat(self._rooms, self._tables, job.subject, Forget(job.subject))
            if await self._players.finish_deletion(job):
                return
            await asyncio.sleep(0.1)
