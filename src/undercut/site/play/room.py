"""One table as this node last saw it, and who is connected to it here."""

import asyncio
from typing import Protocol

from undercut.site.play.audience import Audience
from undercut.site.play.past import Past
from undercut.table.state import Table
from undercut.table.views import PublicBuilder


class Subscriber(Protocol):
    """Is shown each new version of a table. Neither call blocks."""

    def show(self, table: Table, public: bytes) -> None:
        """`public` is the view's public part, already encoded."""

    def drop(self) -> None:
        """The table can no longer be shown."""


class Room:
    """Only a cache: the stored row is the table."""

    __slots__ = (
        "alarm",
        "audience",
        "bot",
        "bot_step",
        "in_doubt",
        "lock",
        "occupants",
        "past",
        "public",
        "speeds",
        "subscribers",
        "table",
        "version",
    )

    def __init__(self, version: int, table: Table) -> None:
        self.version = version
        self.table = table
        self.public = PublicBuilder()
        self.past = Past()
        self.subscribers: list[Subscriber] = []
        # A subscriber too, while there is one.
        self.audience: Audience | None = None
        # The seat of each socket here that holds one. Only these count as presence.
        self.occupants: list[int] = []
        # Only spares this node from racing itself: the version check is what keeps a table safe.
        self.lock = asyncio.Lock()
        self.alarm: asyncio.TimerHandle | None = None
        self.bot: asyncio.Task[bool] | None = None
        self.bot_step = -1
        # How fast the player in each seat likes a bot to play against them.
        self.speeds = ["normal", "normal"]
        # A save was cut short, and may have gone through.
        self.in_doubt = False

    @property
    def watcher_count(self) -> int:
        return len(self.audience.watchers) if self.audience else 0
