"""Lets requests that arrive together share one trip to the database, or to a worker."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeAlias, TypeVar

from undercut.store.errors import StoreError

Request = TypeVar("Request")
Answer = TypeVar("Answer")
_Waiting: TypeAlias = tuple[Request, asyncio.Future[Answer]]

# A trip costs about as much as two moves, so a busy node leaves this long between trips. An idle
# one doesn't wait at all.
_SPACING = 0.008
_LARGEST = 500
MOST_QUEUED = 20_000


def padding_for(count: int) -> int:
    """How many blanks bring a batch up to one of a few sizes.

    SQLite keeps a prepared statement, and its last values, for each size that it has seen.
    """
    return max(8, 1 << (count - 1).bit_length()) - count


def padded(keys: Sequence[str]) -> list[str]:
    return [*keys, *[""] * padding_for(len(keys))]


class Batcher(Generic[Request, Answer]):
    """A request that can't be served fails alone, unless the database itself is down."""

    def __init__(
        self,
        serve: Callable[[list[Request]], Awaitable[Sequence[Answer]]],
        spacing: float = _SPACING,
    ) -> None:
        self._serve = serve
        self._spacing = spacing
        self._queued: list[_Waiting[Request, Answer]] = []
        self._runner: asyncio.Task[None] | None = None

    def ask(self, request: Request) -> asyncio.Future[Answer]:
        if len(self._queued) >= MOST_QUEUED:
            raise StoreError("Too many requests are waiting for a batch.")
        answer: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._queued.append((request, answer))
        if self._runner is None:
            self._runner = asyncio.create_task(self._run())
        return answer

    async def finish(self) -> None:
        if self._runner:
            await self._runner

    async def abandon(self) -> None:
        if self._runner:
            self._runner.cancel()
            await asyncio.wait([self._runner])

    async def _run(self) -> None:
        try:
            while self._queued:
                started = time.monotonic()
                batch, self._queued = self._queued[:_LARGEST], self._queued[_LARGEST:]
                try:
                    await self._answer(batch)
                except StoreError as error:
                    # Those behind would only wait out the same outage, a batch at a time.
                    batch, self._queued = batch + self._queued, []
                    for _, waiting in batch:
                        if not waiting.done():
                            waiting.set_exception(StoreError(*error.args))
                if self._queued or len(batch) > 1:
                    await asyncio.sleep(started + self._spacing - time.monotonic())
        finally:
            self._runner = None

    async def _answer(self, batch: list[_Waiting[Request, Answer]]) -> None:
        try:
            answers = await self._serve([request for request, _ in batch])
        except StoreError:
            raise
        except Exception as error:
            if len(batch) > 1:
                # Halving finds the one at fault in a few trips.
                await self._answer(batch[: len(batch) // 2])
                await self._answer(batch[len(batch) // 2 :])
            elif not batch[0][1].done():
                batch[0][1].set_exception(error)
        else:
            for (_, waiting), answer in zip(batch, answers, strict=True):
                if not waiting.done():
                    waiting.set_result(answer)
