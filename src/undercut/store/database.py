"""Runs statements off the event loop: reads on a few threads, and writes on one."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import SQLAlchemyError

from undercut.store.errors import StoreError, cause_of

T = TypeVar("T")


class Database:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._readers = ThreadPoolExecutor(3, "store-read")
        self._writer = ThreadPoolExecutor(1, "store-write")

    async def read(self, job: Callable[[Connection], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._readers, self._run, job)

    async def write(self, job: Callable[[Connection], T]) -> T:
        """Returns once the job's transaction is durable."""
        return await asyncio.get_running_loop().run_in_executor(self._writer, self._run, job)

    def close(self) -> None:
        self._readers.shutdown()
        self._writer.shutdown()
        self._engine.dispose()

    def _run(self, job: Callable[[Connection], T]) -> T:
        try:
            with self._engine.connect() as connection:
                result = job(connection)
                connection.commit()
                return result
        except SQLAlchemyError as error:
            raise StoreError(cause_of(error)) from None
