"""Tasks that nobody awaits."""

import asyncio
from collections.abc import Coroutine
from typing import Any

import structlog

from undercut.store.errors import StoreError

log = structlog.get_logger()


class Background:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()

    def spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    async def cancel(self) -> None:
        while self._tasks:
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        # The heartbeat reports an outage once, and the node's rounds redo what it interrupted.
        if error and not isinstance(error, StoreError):
            log.error("task_failed", exc_info=error)
