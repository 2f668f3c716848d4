"""A process for one kind of work, which a quiet site may never need."""

import asyncio
from collections.abc import Callable
from typing import ParamSpec, TypeVar

from undercut.cluster.pools import Pool
from undercut.cluster.supervisor import Supervisor

P = ParamSpec("P")
T = TypeVar("T")


class SidePool:
    """A job starts the process, or replaces a dead one. `meanwhile` works until it is up."""

    def __init__(self, own: Pool, meanwhile: Pool, supervisor: Supervisor) -> None:
        self._own = own
        self._meanwhile = meanwhile
        self._supervisor = supervisor
        self._starting: asyncio.Task[bool] | None = None

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        if self._starting is None or (self._starting.done() and not self._own.is_started):
            # Any job will do: it is answered once the process has prepared itself.
            starting, deadline = self._own.run(int), 3 * self._own.patience
            self._starting = self._supervisor.spawn("warm_up", starting, deadline)
        pool = self._own if self._starting.done() else self._meanwhile
        return await pool.run(job, *args, **kwargs)
