"""One server's part in the tables that it has sockets on: presence, deadlines and bots."""

import asyncio
import time
from contextlib import suppress

import structlog

from undercut.bus.interface import Bus
from undercut.live.background import Background
from undercut.live.bot_seats import BotSeats
from undercut.live.expiry import SWEEP_EVERY, expire_abandoned
from undercut.live.metrics import STORE_UP, TABLES
from undercut.live.room import Room, Watcher
from undercut.live.rooms import Rooms
from undercut.live.roster import BEAT_EVERY, Roster
from undercut.live.study import Study
from undercut.store.errors import StoreError
from undercut.store.store import Store
from undercut.table.commands import Arrive, Attend, Command, Tick
from undercut.table.presence import next_deadline
from undercut.table.state import Table

_ROOMS_AT_ONCE = 250

log = structlog.get_logger()


class Node:
    def __init__(
        self, store: Store, bus: Bus, address: str, grace: float, bot_delay: float
    ) -> None:
        self.store = store
        self.grace = grace
        self.background = Background()
        self.roster = Roster(store.nodes, address)
        self.rooms = Rooms(store.tables, bus, grace, self._on_change, self.roster.note_outage)
        self.bots = BotSeats(self.rooms, self.background, bot_delay)
        self.study = Study(store)
        self._bus = bus

    async def start(self) -> None:
        await self.roster.beat()
        await self._bus.start(self._on_published)
        for chore in (self._keep_beating, self._make_rounds, self._sweep):
            self.background.spawn(chore())
        self.bots.warm_up()
        TABLES.set_function(lambda: len(self.rooms.watched))
        STORE_UP.set_function(lambda: self.roster.healthy)
        log.info("node_started", node=self.roster.node)

    async def close(self) -> None:
        await self.background.cancel()
        with suppress(StoreError):
            await self.roster.leave()
        self.bots.close()
        self.study.close()
        await self._bus.close()
        await self.store.close()
        log.info("node_stopped", node=self.roster.node)

    async def table(self, table_id: str) -> Table:
        return (await self.rooms.open(table_id)).table

    async def apply(self, table_id: str, command: Command) -> Table:
        room = await self.rooms.open(table_id)
        table = await self.rooms.apply(room, command)
        # A socket may have opened a room of its own meanwhile.
        self._on_published(table_id, room.version)
        return table

    def admit(self, room: Room, watcher: Watcher) -> Room:
        """Follow with `arrive`, and always with `leave`."""
        room = self.rooms.watched.setdefault(room.table.id, room)
        room.watchers.append(watcher)
        return room

    async def arrive(self, room: Room, seat: int, commitment: str = "", entropy: str = "") -> None:
        # Ghosts go first, or a deal could start for someone who is no longer there.
        dead = await self.roster.dead_among(room.nodes_named())
        if dead:
            await self.rooms.apply(room, Attend(self.roster.node, None, dead))
        await self.rooms.apply(room, Arrive(seat, self.roster.node, commitment, entropy))
        self._on_change(room)

    async def leave(self, room: Room, watcher: Watcher) -> None:
        room.watchers.remove(watcher)
        # If the store is down, the room stays watched and the next round tries again.
        with suppress(StoreError):
            await self._attend(room)

    async def _attend(self, room: Room, dead: frozenset[str] = frozenset()) -> None:
        await self.rooms.apply(room, Attend(self.roster.node, room.seats_here(), dead))
        if not (room.watchers or self._listed(room) or room.in_doubt):
            self._on_change(room)
            if self.rooms.watched.get(room.table.id) is room:
                del self.rooms.watched[room.table.id]

    def _listed(self, room: Room) -> frozenset[int]:
        """The seats that the stored table believes to be connected here."""
        return frozenset(i for i in (0, 1) if self.roster.node in room.table.seats[i].nodes)

    def _on_published(self, table_id: str, version: int) -> None:
        room = self.rooms.watched.get(table_id)
        if room and version > room.version:
            self.background.spawn(self.rooms.catch_up(room, version))

    def _on_change(self, room: Room) -> None:
        self.bots.reconsider(room)
        if room.alarm:
            room.alarm.cancel()
            room.alarm = None
        due = next_deadline(room.table, self.grace)
        if due is not None and room.watchers:
            delay = max(0.0, due - time.time()) + 0.01
            room.alarm = asyncio.get_running_loop().call_later(delay, self._on_alarm, room, due)

    def _on_alarm(self, room: Room, due: float) -> None:
        room.alarm = None
        # A player whose node has gone quiet can't move. The next round sets the alarm again.
        since = self.roster.steady_since(room.nodes_named(), until=due)
        if since is not None:
            self.background.spawn(self.rooms.apply(room, Tick(since)))

    async def _keep_beating(self) -> None:
        while True:
            await asyncio.sleep(BEAT_EVERY)
            await self.roster.beat()

    async def _make_rounds(self) -> None:
        """A few rooms at a time, so that no move waits long behind the whole list."""
        while True:
            rooms = list(self.rooms.watched.values())
            # Alone, a node hears of every change, so a large one can take its time.
            seconds = 1.0 if self.roster.has_company else max(1.0, len(rooms) / 500)
            parts = range(0, len(rooms) or 1, _ROOMS_AT_ONCE)
            for start in parts:
                await asyncio.sleep(seconds / len(parts))
                if self.roster.healthy:
                    with suppress(StoreError):
                        await self._tend(rooms[start : start + _ROOMS_AT_ONCE])

    async def _sweep(self) -> None:
        while True:
            with suppress(StoreError):
                await expire_abandoned(self.store.tables, self.rooms, self.roster)
            await asyncio.sleep(SWEEP_EVERY)

    async def _tend(self, rooms: list[Room]) -> None:
        """Redoes whatever a lost message, a dead node or an outage left undone."""
        if self.roster.has_company:
            versions = await self.store.tables.versions([room.table.id for room in rooms])
            for table_id, version in versions.items():
                self._on_published(table_id, version)
        dead = await self.roster.dead_among({n for room in rooms for n in room.nodes_named()})
        for room in rooms:
            if room.lock.locked() or self.rooms.watched.get(room.table.id) is not room:
                continue
            here = room.seats_here()
            if room.in_doubt:
                await self.rooms.catch_up(room, room.version + 1)
                continue
            if not here or here != self._listed(room) or (dead and dead & room.nodes_named()):
                self.background.spawn(self._attend(room, dead))
            elif room.alarm is None:
                self._on_change(room)
            else:
                self.bots.reconsider(room)
