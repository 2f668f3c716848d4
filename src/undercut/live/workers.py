"""Processes that think, so that the event loop never has to."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import ParamSpec, TypeVar

import structlog

from undercut.live.metrics import WORKER_DEATHS

log = structlog.get_logger()
P = ParamSpec("P")
T = TypeVar("T")


class Workers:
    """A pool that starts on first use, and again if one of its processes dies."""

    def __init__(self, size: int = 1, niceness: int = 0) -> None:
        self._size = size
        self._niceness = niceness
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return await self._submit(job, *args, **kwargs)
        except BrokenProcessPool:
            return await self._submit(job, *args, **kwargs)

    def close(self) -> None:
        if self._pool:
            # A worker may be deep in a compilation, and holds nothing worth waiting for.
            for process in list(self._pool._processes.values()):
                process.kill()
            self._pool.shutdown(cancel_futures=True)
            self._pool = None

    async def _submit(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        if self._pool is None:
            spawn = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(self._size, spawn, _settle_in, (self._niceness,))
        pool = self._pool
        try:
            return await asyncio.wrap_future(pool.submit(job, *args, **kwargs))
        except BrokenProcessPool:
            if self._pool is pool:
                log.warning("worker_died")
                WORKER_DEATHS.inc()
                self._pool = None
            raise


def _settle_in(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(0)
