"""Paces garbage collection, whose pauses stall every socket.

Python collects when the heap grows. A full node's heap is replaced without growing, so by then
every table is young, and one look at them all takes a fifth of a second.
"""

import asyncio
import gc
import sys
import time

_NEVER = 2**30
_WEIGH_EVERY = 10.0
_GROWTH = 1.5
_SWEEPS_A_SECOND = 10


class Collector:
    def __init__(self) -> None:
        gc.freeze()
        gc.set_threshold(10_000, 0, _NEVER)
        self._blocks = sys.getallocatedblocks()
        self._weighed = time.monotonic()

    async def tidy(self) -> None:
        """Call about once a second. Old objects are looked at only when memory has grown."""
        for sweep in range(_SWEEPS_A_SECOND):
            asyncio.get_running_loop().call_later(sweep / _SWEEPS_A_SECOND, gc.collect, 1)
        if time.monotonic() > self._weighed + _WEIGH_EVERY:
            self._weighed, blocks = time.monotonic(), sys.getallocatedblocks()
            if blocks > _GROWTH * self._blocks:
                gc.collect()
                blocks = self._blocks = sys.getallocatedblocks()
            self._blocks = min(self._blocks, blocks)
