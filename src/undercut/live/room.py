"""One table as this node last saw it, and the sockets that watch it from here."""

import asyncio
from typing import Any, Protocol

from undercut.table.state import Table


class Watcher(Protocol):
    seat: int

    def show(self, table: Table) -> None:
        """Queues the seat's view. Never blocks."""


class Room:
    __slots__ = ("alarm", "bot", "bot_step", "in_doubt", "lock", "table", "version", "watchers")

    def __init__(self, version: int, table: Table) -> None:
        self.version = version
        self.table = table
        self.watchers: list[Watcher] = []
        # Only spares this node from racing itself: the version check is what keeps a table safe.
        self.lock = asyncio.Lock()
        self.alarm: asyncio.TimerHandle | None = None
        self.bot: asyncio.Task[Any] | None = None
        self.bot_step = -1
        # A save was cut short, and may have gone through.
        self.in_doubt = False

    def seats_here(self) -> frozenset[int]:
        return frozenset(watcher.seat for watcher in self.watchers)

    def nodes_named(self) -> set[str]:
        return {*self.table.seats[0].nodes, *self.table.seats[1].nodes}
