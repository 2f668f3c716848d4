"""Frames on their way to one socket. A reader that stalls holds up nobody else."""

import asyncio
from collections import deque

import msgspec
from starlette.types import Send

from undercut.live.metrics import STALLED
from undercut.table.frames import ServerFrame

MAX_BACKLOG = 64

_encode = msgspec.json.Encoder().encode


class Outbox:
    __slots__ = ("_frames", "_owner", "_send", "_sender", "stalled")

    def __init__(self, send: Send) -> None:
        self.stalled = False
        self._send = send
        self._frames: deque[str] = deque()
        self._sender: asyncio.Task[None] | None = None
        self._owner = asyncio.current_task()

    def put(self, frame: ServerFrame) -> None:
        """Past the backlog, cancels the task that made this outbox."""
        if len(self._frames) < MAX_BACKLOG:
            self._frames.append(_encode(frame).decode())
            if self._sender is None:
                self._sender = asyncio.create_task(self._drain())
        elif self._owner and not self.stalled:
            self.stalled = True
            STALLED.inc()
            self._owner.cancel()

    @property
    def is_filling(self) -> bool:
        return len(self._frames) > MAX_BACKLOG // 8

    def close(self) -> None:
        self._owner = None
        if self._sender:
            self._sender.cancel()

    async def _drain(self) -> None:
        try:
            while self._frames:
                await self._send({"type": "websocket.send", "text": self._frames.popleft()})
        except (OSError, RuntimeError):
            # The socket has closed, and its reader is about to find out.
            self._frames.clear()
        self._sender = None
