"""Frames on their way to one socket. A reader that stalls holds up nobody else."""

import asyncio
from collections import deque
from collections.abc import Callable, Generator
from types import coroutine
from typing import Any

import msgspec
from starlette.types import Send

from undercut.live.metrics import STALLED
from undercut.table.frames import ServerFrame

MAX_BACKLOG = 64

_encode = msgspec.json.Encoder().encode
# What sending raises once the socket has closed. Its reader is about to find out.
_CLOSED = (OSError, RuntimeError)


class Courier:
    """Lets a batch's frames all be built, then all be sent: system calls slow the code between."""

    def __init__(self) -> None:
        self._unsent: list[tuple[Outbox, str]] = []

    def carry(self, outbox: "Outbox", text: str) -> None:
        if not self._unsent:
            asyncio.get_running_loop().call_soon(self._deliver_all)
        self._unsent.append((outbox, text))

    def _deliver_all(self) -> None:
        unsent, self._unsent = self._unsent, []
        for outbox, text in unsent:
            outbox.deliver(text)


class Outbox:
    __slots__ = ("_backlog", "_courier", "_on_stall", "_send", "_sender")

    def __init__(self, send: Send, courier: Courier, on_stall: Callable[[], object]) -> None:
        self._send = send
        self._courier = courier
        self._on_stall: Callable[[], object] | None = on_stall
        self._backlog: deque[str] | None = None
        self._sender: asyncio.Task[None] | None = None

    def put(self, frame: ServerFrame) -> None:
        self._courier.carry(self, _encode(frame).decode())

    def deliver(self, text: str) -> None:
        if self._backlog is None:
            self._send_now(text)
        elif len(self._backlog) < MAX_BACKLOG:
            self._backlog.append(text)
        elif self._on_stall:
            STALLED.inc()
            self._on_stall()
            self._on_stall = None

    def close(self) -> None:
        self._on_stall = None
        if self._sender:
            self._sender.cancel()

    def _send_now(self, text: str) -> None:
        """A send seldom has to wait, so it is started here, and gets a task only if it does."""
        sending = self._send({"type": "websocket.send", "text": text}).__await__()
        try:
            awaited = next(sending)
        except (StopIteration, *_CLOSED):
            return
        self._backlog = deque()
        self._sender = asyncio.create_task(self._catch_up(sending, awaited, self._backlog))

    async def _catch_up(
        self, sending: Generator[Any, None, None], awaited: object, backlog: deque[str]
    ) -> None:
        try:
            await _resume(sending, awaited)
            while backlog:
                await self._send({"type": "websocket.send", "text": backlog.popleft()})
        except _CLOSED:
            pass
        self._backlog = self._sender = None


@coroutine
def _resume(sending: Generator[Any, None, None], awaited: object) -> Generator[Any, None, None]:
    yield awaited
    yield from sending
