"""Moves for bots at tables where no socket is open: in slow games, and against each other."""

from undercut.cluster.node import Node
from undercut.site.play.bot_seats import BotSeats
from undercut.site.play.rooms import Rooms
from undercut.store.follow_ups import FollowUp, FollowUps
from undercut.table.commands import BotPlay
from undercut.table.events import BotLeftToMove, Event
from undercut.table.presence import seat_for_bot
from undercut.table.refusal import RefusedError
from undercut.table.state import Table

_MOVE = "move_for_bot"


class UnattendedBots:
    """With nobody to watch, they don't pause."""

    def __init__(self, rooms: Rooms, bots: BotSeats, follow_ups: FollowUps, node: Node) -> None:
        self._rooms = rooms
        self._bots = bots
        self._stored = follow_ups
        self._follow_ups = node.follow_ups
        rooms.planners.append(self._plan)
        node.follow_ups.handle(_MOVE, self._move)

    def _plan(self, table: Table, event: Event) -> FollowUp | None:
        if not isinstance(event, BotLeftToMove):
            return None
        return self._follow_ups.planned(_MOVE, f"{table.id} {table.step}", table.id)

    async def _move(self, job: FollowUp) -> None:
        room = await self._rooms.open(job.details)
        while (seat := seat_for_bot(room.table)) is not None:
            step = room.table.step
            try:
                move = await self._bots.think(room, seat)
                await self._rooms.change_in(room, BotPlay(seat, step, move))
            except RefusedError as error:
                # Another node was first.
                if error.code != "stale":
                    raise
        await self._stored.finish(job)
