"""Hands a worker all the questions that are waiting as one job."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from undercut.cluster.pools import Pool

Q = TypeVar("Q")
A = TypeVar("A")

# Past this, a batch gains little and keeps its first question waiting.
_LARGEST = 128


class Batcher(Generic[Q, A]):
    """Nothing waits for company: a batch is whatever arrived during the one before."""

    def __init__(self, pool: Pool, answer_all: Callable[[Sequence[Q]], list[A]]) -> None:
        self._pool = pool
        self._answer_all = answer_all
        self._waiting: deque[tuple[Q, asyncio.Future[A]]] = deque()
        self._draining: asyncio.Task[None] | None = None

    async def ask(self, question: Q) -> A:
        self._pool.check_room(len(self._waiting))
        answer: asyncio.Future[A] = asyncio.get_running_loop().create_future()
        self._waiting.append((question, answer))
        if not self._draining or self._draining.done():
            self._draining = asyncio.create_task(self._drain())
        return await answer

    async def close(self) -> None:
        if self._draining:
            self._draining.cancel()
            await asyncio.wait([self._draining])

    async def _drain(self) -> None:
        while count := min(len(self._waiting), _LARGEST):
            await self._answer([self._waiting.popleft() for _ in range(count)])

    async def _answer(self, batch: list[tuple[Q, asyncio.Future[A]]]) -> None:
        """A batch that fails is halved until the question at fault fails alone."""
        batch = [(question, answer) for question, answer in batch if not answer.cancelled()]
        if not batch:
            return
        try:
            found = await self._pool.run(self._answer_all, [question for question, _ in batch])
        except Exception as error:
            if half := len(batch) // 2:
                await self._answer(batch[:half])
                await self._answer(batch[half:])
            elif not batch[0][1].cancelled():
                batch[0][1].set_exception(error)
        else:
            for (_, answer), each in zip(batch, found, strict=True):
                if not answer.cancelled():
                    answer.set_result(each)
