"""Frames on their way to one socket. A reader that stalls holds up nobody else."""

import asyncio
from collections.abc import Callable

from undercut.cluster.metrics import STALLED
from undercut.web.socket.wire import Wire

MAX_UNREAD_BYTES = 512 * 1024


class Flusher:
    """Lets a batch's frames all be built, then all be sent: system calls slow the code between."""

    def __init__(self) -> None:
        self._due: list[Outbox] = []

    def flush_soon(self, outbox: "Outbox") -> None:
        if not self._due:
            asyncio.get_running_loop().call_soon(self._flush_all)
        self._due.append(outbox)

    def _flush_all(self) -> None:
        due, self._due = self._due, []
        for outbox in due:
            outbox.flush()


class Outbox:
    """Hangs up on a reader that falls too far behind."""

    __slots__ = ("_flusher", "_frames", "_hang_up", "_most_unread", "_wire")

    def __init__(
        self,
        wire: Wire,
        flusher: Flusher,
        hang_up: Callable[[], object],
        most_unread: int = MAX_UNREAD_BYTES,
    ) -> None:
        self._most_unread = most_unread
        self._wire = wire
        self._flusher = flusher
        self._hang_up: Callable[[], object] | None = hang_up
        self._frames: list[bytes] = []

    def put(self, frame: bytes) -> None:
        if not self._frames:
            self._flusher.flush_soon(self)
        self._frames.append(frame)

    def flush(self) -> None:
        if self._hang_up and self._wire.write_texts(self._frames) > self._most_unread:
            STALLED.inc()
            self.hang_up()
        self._frames.clear()

    def hang_up(self) -> None:
        if self._hang_up:
            self._hang_up()
        self.close()

    def close(self) -> None:
        self._hang_up = None
