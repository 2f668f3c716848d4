"""Runs the tasks that nobody awaits. None can fail unlogged, and no chore can stop."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from undercut.cluster.problems import report
from undercut.store.errors import StoreError
from undercut.table.refusal import RefusedError

DEADLINE = 60.0


class Supervisor:
    """Owns a node's background tasks."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()

    def spawn(
        self, name: str, work: Coroutine[Any, Any, object], deadline: float = DEADLINE, **about: str
    ) -> asyncio.Task[bool]:
        """The task's result says whether the work was done."""
        task = asyncio.create_task(attempt(name, work, deadline, **about))
        # Cancelled before it starts, the work would otherwise warn that it was never awaited.
        task.add_done_callback(lambda _: work.close())
        self._keep(task)
        return task

    def repeat(self, name: str, chore: Callable[[], Awaitable[object]], pause: float) -> None:
        """Runs a chore for ever, with a pause after each run, however that run ended."""

        async def forever() -> None:
            while True:
                await attempt(name, chore(), DEADLINE)
                await asyncio.sleep(pause)

        self._keep(asyncio.create_task(forever()))

    async def stop(self) -> None:
        while self._tasks:
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks)

    def _keep(self, task: asyncio.Task[Any]) -> None:
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


async def attempt(name: str, work: Awaitable[object], deadline: float, **about: str) -> bool:
    """False, and a line in the log, if the work fails or overruns."""
    try:
        async with asyncio.timeout(deadline):
            await work
    except StoreError as error:
        # An outage strikes every table, so the line names none.
        report("task_interrupted", task=name, cause=str(error))
    except RefusedError as error:
        report("task_refused", task=name, code=error.code, **about)
    except TimeoutError:
        report("task_overran", task=name, **about)
    except Exception as error:
        report("task_failed", error, task=name, **about)
    else:
        return True
    return False
