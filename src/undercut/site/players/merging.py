"""Brings a guest's games along, when their browser signs in as another player."""

import asyncio

from undercut.cluster.node import Node
from undercut.site.play.reseating import unseat
from undercut.site.play.rooms import Rooms
from undercut.site.players.tallying import TALLY_JOB
from undercut.store.follow_ups import FollowUp
from undercut.store.merging import Merges
from undercut.store.players import MERGE_JOB, Player, Players
from undercut.store.ratings import RATE_JOB
from undercut.store.tables import Tables
from undercut.table.commands import HandOver
from undercut.table.tags import person_key

_WAIT = 10.0


class Merging:
    """A follow-up, so that once it has begun it finishes through any crash."""

    def __init__(
        self, merges: Merges, players: Players, tables: Tables, rooms: Rooms, node: Node
    ) -> None:
        self._merges = merges
        self._players = players
        self._tables = tables
        self._rooms = rooms
        self._follow_ups = node.follow_ups
        node.follow_ups.handle(MERGE_JOB, self._merge)

    async def merge(self, guest: Player, player: Player, code: str) -> bool:
        """The guest's tokens are the player's at once. False if the player's code isn't good."""
        if not await self._merges.begin(
            self._follow_ups.planned(MERGE_JOB, guest.id, player.id), code
        ):
            return False
        await self._follow_ups.hasten(MERGE_JOB, [guest.id], _WAIT)
        return True

    async def _merge(self, job: FollowUp) -> None:
        # The player can't go until this job is done. If they have, another node did it.
        while player := await self._players.with_id(job.details):
            await unseat(self._rooms, self._tables, job.subject, HandOver(job.subject, *player))
            if await self._merges.finish(job, person_key, after=(TALLY_JOB, RATE_JOB)):
                return
            await asyncio.sleep(0.1)
