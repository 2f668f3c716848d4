"""Paces garbage collection, whose pauses stall every socket.

Python collects when the heap grows. A full node's heap is replaced without growing, so by then
every table is young, and one look at them all takes a fifth of a second. A look at the whole heap
takes over a second, and finds next to nothing.
"""

import asyncio
import gc
import sys
import time
from collections.abc import Callable

_NEVER = 2**30
_WEIGH_EVERY = 10.0
_GROWTH = 1.5
# More memory blocks than a connection and its table need, so that a growing crowd isn't garbage.
_BLOCKS_A_CONNECTION = 600
# Young objects are swept as seldom as keeps each pause to about this long.
_PAUSE = 0.012
_SOONEST, _LATEST = 0.1, 1.0


class Collector:
    """Sweeps young objects often, and old ones only when memory has outgrown the crowd."""

    def __init__(self, connections: Callable[[], int]) -> None:
        gc.freeze()
        gc.set_threshold(10_000, 0, _NEVER)
        self._connections = connections
        self._at_start = self._needed = sys.getallocatedblocks()
        self._weighed = time.monotonic()
        self._interval = _SOONEST
        self._sweeping: asyncio.TimerHandle | None = None

    async def tidy(self) -> None:
        """Call about once a second."""
        if self._sweeping is None:
            self._sweep()
        if time.monotonic() > self._weighed + _WEIGH_EVERY:
            self._weighed = time.monotonic()
            self.weigh()

    def weigh(self) -> None:
        blocks = self._blocks_beyond_the_crowd()
        if blocks > _GROWTH * self._needed:
            gc.collect()
            self._needed = self._blocks_beyond_the_crowd()
        else:
            self._needed = min(self._needed, blocks)

    def _blocks_beyond_the_crowd(self) -> int:
        allowed = _BLOCKS_A_CONNECTION * self._connections()
        return max(self._at_start, sys.getallocatedblocks() - allowed)

    def _sweep(self) -> None:
        started = time.thread_time()
        gc.collect(1)
        pause = time.thread_time() - started
        wanted = self._interval * (1.25 if pause < _PAUSE else _PAUSE / pause)
        self._interval = min(max(wanted, _SOONEST), _LATEST)
        self._sweeping = asyncio.get_running_loop().call_later(self._interval, self._sweep)
