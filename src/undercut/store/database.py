"""Runs statements off the event loop: reads on a few threads, and writes on one."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import SQLAlchemyError

from undercut.store.errors import StoreError, cause_of
from undercut.store.saves import Save, write_saves

T = TypeVar("T")


class Database:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._readers = ThreadPoolExecutor(3, "store-read")
        self._writer = ThreadPoolExecutor(1, "store-write")
        self._queued: list[tuple[Save, asyncio.Future[bool]]] = []
        self._flusher: asyncio.Task[None] | None = None

    async def read(self, job: Callable[[Connection], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._readers, self._run, job)

    async def write(self, job: Callable[[Connection], T]) -> T:
        """Returns once the job's transaction is durable."""
        return await asyncio.get_running_loop().run_in_executor(self._writer, self._run, job)

    def save(self, save: Save) -> asyncio.Future[bool]:
        """Group commit: all that queue while one transaction syncs share the next."""
        done: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._queued.append((save, done))
        if self._flusher is None:
            self._flusher = asyncio.create_task(self._flush())
        return done

    async def close(self) -> None:
        if self._flusher:
            await self._flusher
        self._readers.shutdown()
        self._writer.shutdown()
        self._engine.dispose()

    async def _flush(self) -> None:
        try:
            while self._queued:
                batch, self._queued = self._queued, []
                await self._commit(batch)
        finally:
            self._flusher = None

    async def _commit(self, batch: list[tuple[Save, asyncio.Future[bool]]]) -> None:
        # Taking row locks in one order keeps two nodes' batches from deadlocking.
        batch.sort(key=lambda queued: queued[0].id)
        saves = [save for save, _ in batch]
        try:
            written = await self.write(lambda connection: write_saves(connection, saves))
        except Exception as error:
            for _, done in batch:
                if not done.cancelled():
                    done.set_exception(StoreError(cause_of(error)))
        else:
            for (_, done), won in zip(batch, written, strict=True):
                if not done.cancelled():
                    done.set_result(won)

    def _run(self, job: Callable[[Connection], T]) -> T:
        try:
            with self._engine.connect() as connection:
                result = job(connection)
                connection.commit()
                return result
        except SQLAlchemyError as error:
            raise StoreError(cause_of(error)) from None
