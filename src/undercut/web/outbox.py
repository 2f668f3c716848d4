"""Frames on their way to one socket. A reader that stalls holds up nobody else."""

import asyncio
from collections.abc import Callable

from undercut.live.metrics import STALLED
from undercut.web.wire import Wire

MAX_UNREAD_BYTES = 512 * 1024


class Courier:
    """Lets a batch's frames all be built, then all be sent: system calls slow the code between."""

    def __init__(self) -> None:
        self._due: list[Outbox] = []

    def call_at(self, outbox: "Outbox") -> None:
        if not self._due:
            asyncio.get_running_loop().call_soon(self._empty_all)
        self._due.append(outbox)

    def _empty_all(self) -> None:
        due, self._due = self._due, []
        for outbox in due:
            outbox.empty()


class Outbox:
    __slots__ = ("_courier", "_frames", "_on_stall", "_wire")

    def __init__(self, wire: Wire, courier: Courier, on_stall: Callable[[], object]) -> None:
        self._wire = wire
        self._courier = courier
        self._on_stall: Callable[[], object] | None = on_stall
        self._frames: list[bytes] = []

    def put(self, frame: bytes) -> None:
        if not self._frames:
            self._courier.call_at(self)
        self._frames.append(frame)

    def empty(self) -> None:
        if self._on_stall and self._wire.write_texts(self._frames) > MAX_UNREAD_BYTES:
            STALLED.inc()
            self._on_stall()
            self.close()
        self._frames.clear()

    def close(self) -> None:
        self._on_stall = None
