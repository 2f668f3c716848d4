"""Plays for bots and stand-ins, at a human pace."""

import asyncio
from functools import partial
from random import Random

from undercut.bots.levels import Question, choose_move, choose_quick_moves, needs_kernels
from undercut.bots.roster import warm_up
from undercut.cluster.metrics import BOT_MOVES, BOT_THINKING_SECONDS
from undercut.cluster.node import Node
from undercut.cluster.pools import PoolSettings
from undercut.cluster.problems import abridged
from undercut.cluster.side_pool import SidePool
from undercut.review.jobs import hint_for
from undercut.review.report import Hint
from undercut.rules.moves import Move
from undercut.site.play.room import Room
from undercut.site.play.rooms import Rooms
from undercut.table.commands import BotPlay
from undercut.table.presence import seat_for_bot
from undercut.table.refusal import RefusedError
from undercut.table.state import STAND_IN_LEVEL, Table

# Apart, so that a stand-in never queues behind a compilation. It gets one batch at a time.
QUICK_BOTS = PoolSettings("quick bots", deadline=10, most_queued=1)
STRONG_BOTS = PoolSettings(
    "strong bots", deadline=30, most_queued=10_000, in_hand=32, prepare=partial(warm_up, "expert")
)
# Apart again, so that a player who is waiting never queues behind the moves of other tables.
HINTS = STRONG_BOTS._replace(name="hints")
# And again, since one of these takes as long as a hundred other moves.
PLAYOUTS = STRONG_BOTS._replace(name="playouts")
# The other levels would ignore it.
_READS_PAST = "expert"
# The first move of a deal waits for the cards to be dealt and looked at.
_OPENING_PAUSE = 2.0
# What a player's choice of speed multiplies the pauses by.
SPEEDS = {"relaxed": 1.75, "normal": 1.0, "fast": 0.15}


def pause_for(speed: str, is_opening: bool, chance: Random) -> float:
    """In bot delays. It is drawn apart from the cards, so that it gives nothing away."""
    return SPEEDS[speed] * (_OPENING_PAUSE if is_opening else chance.uniform(0.75, 1.25))


class BotSeats:
    """A move that fails is tried again when its room is next reconciled."""

    def __init__(self, rooms: Rooms, node: Node, delay: float) -> None:
        self._rooms = rooms
        self._node = node
        self._delay = delay
        self._strong = node.pool(STRONG_BOTS)
        self._strong_moves = node.batcher(self._strong, choose_quick_moves)
        self._quick_moves = node.batcher(node.pool(QUICK_BOTS), choose_quick_moves)
        self._playouts = SidePool(node.pool(PLAYOUTS), self._strong, node.supervisor)
        self._hints = SidePool(node.pool(HINTS), self._strong, node.supervisor)
        self._deadline = 3 * self._strong.patience + _OPENING_PAUSE * SPEEDS["relaxed"] * delay
        self._warming: asyncio.Task[bool] | None = None
        self._pace = Random()

    def start(self) -> None:
        """Compiles the strong levels in the background. Their moves wait for it."""
        warming = self._strong.run(warm_up, "expert")
        self._warming = self._node.supervisor.spawn("warm_up", warming, self._deadline)

    def is_warming(self, level: str) -> bool:
        return needs_kernels(level) and self._warming is not None and not self._warming.done()

    def reconsider(self, room: Room) -> None:
        """Starts a bot thinking, if this table now needs one and has none."""
        seat = seat_for_bot(room.table)
        if seat is None or not room.occupants:
            room.bot_step = -1
        elif room.bot_step != room.table.step or room.bot is None or room.bot.done():
            room.bot_step = room.table.step
            room.bot = self._node.supervisor.spawn(
                "bot", self._play(room, seat), self._deadline, table=abridged(room.table.id)
            )

    async def hint(self, table: Table, seat: int) -> Hint:
        """From the present deal alone, so that it agrees with the review."""
        assert table.game.deal
        return await self._hints.run(hint_for, table.game.match.view(table.game.deal, seat))

    async def think(self, room: Room, seat: int) -> Move:
        """For the table as it is when this is called."""
        table = room.table
        assert table.game.deal
        level = table.seats[seat].level or STAND_IN_LEVEL
        past = await self._rooms.past(room, table, seat) if level == _READS_PAST else ()
        view = table.game.match.view(table.game.deal, seat, past)
        question = Question(level, view, table.bot_seed)
        batches = self._strong_moves if needs_kernels(level) else self._quick_moves
        return await batches.ask(question) or await self._playouts.run(choose_move, *question)

    async def _play(self, room: Room, seat: int) -> None:
        table, started = room.table, self._node.clock.elapsed()
        if not table.game.deal or seat_for_bot(table) != seat:
            return
        move = await self.think(room, seat)
        BOT_THINKING_SECONDS.observe(self._node.clock.elapsed() - started)
        pause = self._delay * pause_for(room.speeds[1 - seat], not table.game.deal.log, self._pace)
        await asyncio.sleep(started + pause - self._node.clock.elapsed())
        if room.bot is not asyncio.current_task() or room.bot_step != table.step:
            return
        try:
            await self._rooms.apply(room, BotPlay(seat, table.step, move))
            BOT_MOVES.labels(table.seats[seat].level or STAND_IN_LEVEL).inc()
        except RefusedError as error:
            # Its player came back, or another node's bot was first.
            if error.code != "stale":
                raise
