"""Runs statements off the event loop: reads on a few threads, and writes on one."""

import sqlite3
from collections.abc import Callable
from functools import partial
from typing import Literal, NoReturn, TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import SQLAlchemyError

from undercut.store import postgresql, sqlite
from undercut.store.errors import UNSENDABLE, RejectedError, StoreError, cause_of, is_rejection
from undercut.store.job_queue import Deadline, JobLimits, JobQueue

T = TypeVar("T")
_Kind = Literal["read", "write", "write alone"]


class Database:
    """A job fails with RejectedError if its own data is at fault, and otherwise StoreError."""

    def __init__(self, engine: Engine, limits: JobLimits | None = None) -> None:
        self._engine = engine
        self.is_sqlite = engine.dialect.name == "sqlite"
        self._prepare = _prepare_sqlite if self.is_sqlite else _prepare_postgresql
        self._reads = JobQueue("read", 3, limits or JobLimits())
        self._writes = JobQueue("write", 1, limits or JobLimits())
        self._why_not_writing = ""

    @property
    def stuck_for(self) -> float:
        """The seconds for which the write now running has been running, or 0."""
        return self._writes.running_for

    async def read(self, job: Callable[[Connection], T]) -> T:
        """Each of the job's statements sees what was committed before that statement."""
        return await self._reads.run(partial(self._run, job, "read"))

    async def write(self, job: Callable[[Connection], T]) -> T:
        """Returns once the job's transaction is durable."""
        return await self._writes.run(partial(self._run, job, "write"))

    async def write_alone(self, job: Callable[[Connection], T]) -> T:
        """As `write`, but on PostgreSQL the job is one statement, which must evaluate DURABLE.

        It commits itself, so it takes one round trip and a node that freezes holds no locks.
        """
        return await self._writes.run(partial(self._run, job, "write alone"))

    def stop_writing(self, reason: str) -> NoReturn:
        """From within a write. That one fails, and so does every later one."""
        self._why_not_writing = reason
        raise StoreError(reason)

    def close(self) -> None:
        self._writes.close()
        self._reads.close()
        self._engine.dispose()

    def _run(self, job: Callable[[Connection], T], kind: _Kind, deadline: Deadline) -> T:
        if kind != "read" and self._why_not_writing:
            raise StoreError(self._why_not_writing)
        try:
            with self._engine.connect() as connection:
                try:
                    self._prepare(connection, kind, deadline)
                    _stop_if_late(deadline)
                    result = job(connection)
                    _stop_if_late(deadline)
                    connection.commit()
                    return result
                finally:
                    deadline.interrupt_with(None)
                    # When SQLite refuses a commit, closing alone leaves its transaction open.
                    connection.rollback()
        except (SQLAlchemyError, sqlite3.Error, *UNSENDABLE) as error:
            raise (RejectedError if is_rejection(error) else StoreError)(cause_of(error)) from None


def _stop_if_late(deadline: Deadline) -> None:
    if deadline.passed:
        raise StoreError("The job's time ran out.")


def _prepare_sqlite(connection: Connection, kind: _Kind, deadline: Deadline) -> None:
    deadline.interrupt_with(partial(sqlite.interrupt, connection.connection.dbapi_connection))
    # A job that writes alone starts with its write, at which the driver begins for it.
    if kind == "write":
        sqlite.begin_write(connection)


def _prepare_postgresql(connection: Connection, kind: _Kind, deadline: Deadline) -> None:
    deadline.interrupt_with(partial(postgresql.interrupt, connection.connection.dbapi_connection))
    if postgresql.is_stale(connection, writing=kind != "read"):
        connection.invalidate()
        fresh = connection.connection.dbapi_connection
        deadline.interrupt_with(partial(postgresql.interrupt, fresh))
    if kind == "write":
        postgresql.begin_write(connection)
    else:
        # With no transaction left open, a node that freezes holds no locks.
        connection.execution_options(isolation_level="AUTOCOMMIT")
