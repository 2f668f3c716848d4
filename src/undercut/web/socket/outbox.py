"""Frames on their way to one socket. A reader that stalls holds up nobody else."""

import asyncio
from contextlib import suppress

from starlette.types import Send

from undercut.cluster.metrics import STALLED

MAX_UNREAD_BYTES = 512 * 1024


class Outbox:
    """Sends from a task of its own, which ends if the reader leaves or falls too far behind."""

    __slots__ = ("_frames", "_send", "_unsent", "_wake", "sender")

    def __init__(self, send: Send) -> None:
        self._send = send
        self._frames: list[bytes] = []
        self._unsent = 0
        self._wake: asyncio.Future[None] | None = None
        self.sender = asyncio.create_task(self._keep_sending())

    def put(self, frame: bytes) -> None:
        if self._unsent > MAX_UNREAD_BYTES:
            return
        self._frames.append(frame)
        self._unsent += len(frame)
        if self._unsent > MAX_UNREAD_BYTES:
            STALLED.inc()
            self.close()
        elif self._wake and not self._wake.done():
            self._wake.set_result(None)

    def close(self) -> None:
        self.sender.cancel()

    async def _flush(self) -> None:
        frames, self._frames = self._frames, []
        for frame in frames:
            await self._send({"type": "websocket.send", "text": frame.decode()})
            self._unsent -= len(frame)

    async def _keep_sending(self) -> None:
        loop = asyncio.get_running_loop()
        # These are how the server says that the socket has closed, or is closing.
        with suppress(OSError, RuntimeError):
            while True:
                if not self._frames:
                    self._wake = loop.create_future()
                    await self._wake
                await self._flush()
