"""Plays for bots and stand-ins, at a human pace."""

import asyncio
import time
from contextlib import suppress
from random import Random

from undercut.bots.levels import choose_move, needs_kernels
from undercut.bots.roster import warm_up
from undercut.live.background import Background
from undercut.live.metrics import BOT_MOVES
from undercut.live.room import Room
from undercut.live.rooms import Rooms
from undercut.live.workers import Workers
from undercut.review.jobs import hint_for
from undercut.review.report import Hint
from undercut.table.commands import BotPlay, RefusedError
from undercut.table.presence import seat_for_bot
from undercut.table.state import STAND_IN_LEVEL, Table

# The first move of a deal waits for the cards to be dealt and looked at.
_OPENING_PAUSE = 2.0


class BotSeats:
    def __init__(self, rooms: Rooms, background: Background, delay: float) -> None:
        self._rooms = rooms
        self._background = background
        self._delay = delay
        # Apart, so that a stand-in never queues behind a compilation.
        self._quick = Workers()
        self._strong = Workers()
        self._warming: asyncio.Task[None] | None = None
        self._pace = Random()

    def reconsider(self, room: Room) -> None:
        """Starts a bot thinking, if this table now needs one and has none."""
        seat = seat_for_bot(room.table)
        if seat is None or not room.watchers:
            room.bot_step = -1
        elif room.bot_step != room.table.step or room.bot is None or room.bot.done():
            room.bot_step = room.table.step
            room.bot = self._background.spawn(self._play(room, seat))

    def warm_up(self) -> None:
        """Compiles the strong levels in the background. Their moves wait for it."""
        self._warming = self._background.spawn(self._strong.run(warm_up, "expert"))

    def is_warming(self, level: str) -> bool:
        return needs_kernels(level) and self._warming is not None and not self._warming.done()

    async def hint(self, table: Table, seat: int) -> Hint:
        assert table.game.deal
        return await self._strong.run(hint_for, table.game.deal.view(seat, table.game.match.scores))

    def close(self) -> None:
        self._quick.close()
        self._strong.close()

    async def _play(self, room: Room, seat: int) -> None:
        table, started = room.table, time.monotonic()
        if not table.game.deal or seat_for_bot(table) != seat:
            return
        view = table.game.deal.view(seat, table.game.match.scores)
        level = table.seats[seat].level or STAND_IN_LEVEL
        workers = self._strong if needs_kernels(level) else self._quick
        move = await workers.run(choose_move, level, view, table.bot_seed)
        # The pause is drawn apart from the cards, so that it gives nothing away.
        pause = self._delay * (self._pace.uniform(0.75, 1.25) if view.log else _OPENING_PAUSE)
        await asyncio.sleep(started + pause - time.monotonic())
        if room.bot is asyncio.current_task() and room.bot_step == table.step:
            with suppress(RefusedError):
                await self._rooms.apply(room, BotPlay(seat, table.step, move))
                BOT_MOVES.labels(level).inc()
