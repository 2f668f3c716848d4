"""The one path of every command: load, decide, commit if the version is unchanged, publish."""

import asyncio
import secrets
import time
from collections.abc import Callable

from undercut.bus.interface import Bus
from undercut.live.metrics import CONFLICTS
from undercut.live.room import Room
from undercut.store.errors import StoreError
from undercut.store.saves import Listing, Save
from undercut.store.tables import Tables
from undercut.table.codec import decode_table, encode
from undercut.table.commands import Command, Context, RefusedError
from undercut.table.decide import decide
from undercut.table.state import Table

# How long a command waits out a store that is down.
_PATIENCE = 4.0


def new_secret() -> str:
    return secrets.token_hex(32)


def listing_of(table: Table) -> Listing:
    return Listing(table.status, table.seats[0].player, table.seats[1].player)


class Rooms:
    def __init__(
        self,
        tables: Tables,
        bus: Bus,
        grace: float,
        on_change: Callable[[Room], None],
        on_outage: Callable[[], None],
    ) -> None:
        self.watched: dict[str, Room] = {}
        self._tables = tables
        self._bus = bus
        self._grace = grace
        self._on_change = on_change
        self._on_outage = on_outage

    async def open(self, table_id: str) -> Room:
        """The table as the store has it now."""
        row = await self._tables.load(table_id) if table_id.isalnum() else None
        if row is None:
            raise RefusedError("not_found", "There is no such table.")
        room = self.watched.get(table_id)
        if room is None:
            return Room(row.version, decode_table(row.state))
        if row.version > room.version:
            async with room.lock:
                self._adopt(room, row.version, decode_table(row.state, room.table))
        return room

    async def catch_up(self, room: Room, version: int) -> None:
        """Reloads the room, unless it has reached this version by the time that it is free."""
        async with room.lock:
            if room.version < version:
                await self._reload(room)
                room.in_doubt = False

    async def apply(
        self, room: Room, command: Command, when_durable: Callable[[], None] | None = None
    ) -> Table:
        """Raises `RefusedError`, or `StoreError` if the store stays down."""
        give_up = time.monotonic() + _PATIENCE
        async with room.lock:
            while True:
                try:
                    if await self._attempt(room, command, when_durable):
                        return room.table
                except StoreError:
                    self._on_outage()
                    # If the commit went through after all, the retry finds its version taken.
                    if time.monotonic() > give_up:
                        raise
                    await asyncio.sleep(0.25)

    async def _attempt(
        self, room: Room, command: Command, when_durable: Callable[[], None] | None
    ) -> bool:
        before, version, now = room.table, room.version, time.time()
        try:
            table, ended = decide(before, command, Context(now, self._grace, new_secret))
        except RefusedError:
            if await self._reload(room):
                return False
            raise
        if table is not before:
            # Most moves change neither who is seated nor the table's status.
            is_routine = table.seats is before.seats and ended is None and before.turn is not None
            listing = None if is_routine else listing_of(table)
            save = Save(
                table.id,
                version,
                encode(table),
                now,
                listing if listing and listing != listing_of(before) else None,
                (before.game.deal_number, encode(ended)) if ended else None,
            )
            try:
                won = await self._tables.save(save)
            except (StoreError, asyncio.CancelledError):
                room.in_doubt = True
                raise
            if not won:
                CONFLICTS.inc()
                await self._reload(room)
                return False
        if when_durable:
            when_durable()
        if table is not before:
            self._adopt(room, version + 1, table)
            self._bus.publish(table.id, version + 1)
        return True

    async def _reload(self, room: Room) -> bool:
        """True if the room was behind."""
        seen = room.version
        row = await self._tables.load(room.table.id)
        if row and row.version > room.version:
            self._adopt(room, row.version, decode_table(row.state, room.table))
        return room.version > seen

    def _adopt(self, room: Room, version: int, table: Table) -> None:
        """Hold the room's lock, or a move's view could go out before its acknowledgement."""
        if version > room.version:
            room.version, room.table = version, table
            for watcher in room.watchers:
                watcher.show(table)
            self._on_change(room)
