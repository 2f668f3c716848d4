"""Lets requests that arrive together share one trip to the database."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

from undercut.store.errors import StoreError, cause_of

Request = TypeVar("Request")
Answer = TypeVar("Answer")

# A trip costs about as much as two moves, so a busy node leaves this long between trips. An idle
# one doesn't wait at all.
_SPACING = 0.008
_LARGEST = 500


class Batcher(Generic[Request, Answer]):
    def __init__(self, serve: Callable[[list[Request]], Awaitable[Sequence[Answer]]]) -> None:
        self._serve = serve
        self._queued: list[tuple[Request, asyncio.Future[Answer]]] = []
        self._runner: asyncio.Task[None] | None = None

    def ask(self, request: Request) -> asyncio.Future[Answer]:
        answer: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._queued.append((request, answer))
        if self._runner is None:
            self._runner = asyncio.create_task(self._run())
        return answer

    async def finish(self) -> None:
        if self._runner:
            await self._runner

    async def _run(self) -> None:
        try:
            while self._queued:
                started = time.monotonic()
                batch, self._queued = self._queued[:_LARGEST], self._queued[_LARGEST:]
                await self._answer(batch)
                if self._queued or len(batch) > 1:
                    await asyncio.sleep(started + _SPACING - time.monotonic())
        finally:
            self._runner = None

    async def _answer(self, batch: list[tuple[Request, asyncio.Future[Answer]]]) -> None:
        try:
            answers = await self._serve([request for request, _ in batch])
        except Exception as error:
            for _, waiting in batch:
                if not waiting.cancelled():
                    waiting.set_exception(StoreError(cause_of(error)))
        else:
            for (_, waiting), answer in zip(batch, answers, strict=True):
                if not waiting.cancelled():
                    waiting.set_result(answer)
