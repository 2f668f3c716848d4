"""A whole node in the test's own process, on a real database, with a clock that can be moved."""

import asyncio
import time
import uuid
from contextlib import asynccontextmanager

from undercut.bus.local import LocalBus
from undercut.cli.wiring import running_site
from undercut.cluster.clock import COASTS_FOR, Clock
from undercut.cluster.node import Node
from undercut.protocol.moves import RESIGN
from undercut.rules.settings import STANDARD
from undercut.site.play.bot_seats import BotSeats
from undercut.store.store import Store
from undercut.table.commands import Play
from undercut.table.terms import Terms

DAY = 24 * 3600


class Time:
    """Real time, plus whatever a test has skipped."""

    def __init__(self):
        self.skipped = self.calendar_shift = 0.0
        self.clock = Clock(
            lambda: time.monotonic() + self.skipped, lambda: time.time() + self.calendar_shift
        )


class Subscriber:
    def __init__(self):
        self.shown = asyncio.Queue()
        self.dropped = asyncio.Event()

    def show(self, table, public):
        self.shown.put_nowait(table)

    def drop(self):
        self.dropped.set()


class LocalNode:
    def __init__(self, url, store, node, time, services):
        self.url, self.store, self.node, self.time, self.site = url, store, node, time, services

    async def player(self, name="North"):
        return (await self.site.accounts.create(name))[0]

    async def host(self, player, level=None):
        return (await self.site.seating.host(player, level, STANDARD, Terms())).id

    async def sit(self, table_id, seat):
        subscriber = Subscriber()
        room = self.site.attendance.enter(await self.site.attendance.room(table_id), seat)
        await self.site.attendance.arrive(room, seat, subscriber)
        return room, subscriber

    async def begun(self, host, guest):
        """A table with its first deal dealt, and nobody at it."""
        table_id = await self.host(host)
        await self.site.seating.join(table_id, guest)
        sitting = [await self.sit(table_id, seat) for seat in (0, 1)]
        for seat, (room, subscriber) in enumerate(sitting):
            await self.site.attendance.leave(room, seat, subscriber)
        return table_id

    async def play(self, table_id, seat, move):
        room = await self.site.attendance.room(table_id)
        command = Play(seat, uuid.uuid4().hex, room.table.step, move)
        return await self.site.attendance.play(room, command, lambda: None)

    async def resign(self, table_id, seat):
        await self.play(table_id, seat, RESIGN)

    async def paired(self, *players):
        """The rated table of two players, however long they must wait for it."""
        for _ in range(10):
            places = await asyncio.gather(*map(self.site.matchmaker.ask, players))
            if table_id := places[0].table_id or places[1].table_id:
                return await self.site.seating.table(table_id)
            await self.wait(8)
        raise AssertionError("They were never paired.")

    async def rated_begun(self, *players):
        """Both have moved, and nobody is at it. The first player left first."""
        table = await self.paired(*players)
        seats = [table.seat_of(player.id) for player in players]
        sitting = [await self.sit(table.id, seat) for seat in seats]
        for _ in range(4):
            deal = sitting[0][0].table.game.deal
            await self.play(table.id, deal.turn, deal.legal()[0])
        for seat, (room, subscriber) in zip(seats, sitting, strict=True):
            await self.site.attendance.leave(room, seat, subscriber)
        return await self.site.seating.table(table.id)

    async def rated(self, winner, loser):
        table = await self.rated_begun(winner, loser)
        await self.resign(table.id, table.seat_of(loser.id))
        return table.id

    async def finished(self, winner, loser):
        table_id = await self.begun(winner, loser)
        await self.resign(table_id, 1)
        return table_id

    async def wait(self, seconds):
        """A few seconds, as if this node had stalled."""
        self.time.skipped += seconds
        await self.node.membership.beat()

    async def stay_up_for(self, seconds):
        """As if another node had kept the site going meanwhile."""

        def later(latest):
            return latest._replace(beat=latest.beat + seconds + COASTS_FOR)

        await self.store.nodes.beat("another", "elsewhere", later)
        await self.node.membership.beat()


@asynccontextmanager
async def local_node(url, monkeypatch, is_limited=False, push_service=None):
    # No strong bot plays here, so none need be loaded.
    monkeypatch.setattr(BotSeats, "start", lambda _: None)
    store, time = Store(url), Time()
    node = Node(store, time.clock, uuid.uuid4().hex)
    options = {"grace": 15, "bot_delay": 0, "is_limited": is_limited, "push_service": push_service}
    async with running_site(store, LocalBus(), node, **options) as services:
        yield LocalNode(url, store, node, time, services)


async def eventually(question, seconds=30):
    async with asyncio.timeout(seconds):
        while not (answer := await question()):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    return answer
