"""This node's heartbeat, and what it knows of the others'."""

import secrets
import time
from collections.abc import Set

import structlog

from undercut.store.errors import StoreError
from undercut.store.nodes import Nodes, Pulse

BEAT_EVERY = 1.0
DEAD_AFTER = 5.0
# A longer gap between our own beats means that we, or the store, were down.
_STALL = 2.0
_SILENT = Pulse(0, 0)

log = structlog.get_logger()


class Roster:
    def __init__(self, nodes: Nodes, address: str) -> None:
        self.node = secrets.token_hex(4)
        self._nodes = nodes
        self._address = address
        self._pulses: dict[str, Pulse] = {}
        self._last_beat = self._steady_since = 0.0
        self._failing = False

    @property
    def healthy(self) -> bool:
        return not self._failing and time.time() - self._last_beat < DEAD_AFTER

    @property
    def has_company(self) -> bool:
        recently = time.time() - 4 * DEAD_AFTER
        return any(node != self.node and p.beat > recently for node, p in self._pulses.items())

    async def beat(self) -> bool:
        now = time.time()
        if not self._is_steady():
            self._steady_since = now
        try:
            pulse = Pulse(now, self._steady_since)
            self._pulses = await self._nodes.beat(self.node, self._address, pulse)
        except StoreError as error:
            if not self._failing:
                log.error("store_unavailable", cause=str(error))
            self._failing = True
            return False
        if self._failing:
            log.warning("store_recovered")
        self._failing, self._last_beat = False, now
        return True

    def note_outage(self) -> None:
        self._steady_since = time.time()

    def steady_since(self, nodes: Set[str], until: float) -> float | None:
        """Since when we and these nodes have all been serving.

        None unless all are known to have been serving at `until`.
        """
        others = [self._pulses.get(node, _SILENT) for node in nodes if node != self.node]
        if not self._is_steady() or any(pulse.beat < until for pulse in others):
            return None
        return max([self._steady_since, *(pulse.steady_since for pulse in others)])

    async def dead_among(self, nodes: Set[str]) -> frozenset[str]:
        if not any(map(self._looks_dead, nodes)):
            return frozenset()
        # A node that we haven't heard of may only just have started.
        self._pulses = await self._nodes.pulses()
        return frozenset(filter(self._looks_dead, nodes))

    async def leave(self) -> None:
        await self._nodes.leave(self.node)

    def _is_steady(self) -> bool:
        return not self._failing and time.time() - self._last_beat < _STALL

    def _looks_dead(self, node: str) -> bool:
        if node == self.node:
            return False
        if node not in self._pulses:
            return True
        # While the store was down for us, it was probably down for them too.
        silent_since = max(self._pulses[node].beat, self._steady_since)
        return self._is_steady() and time.time() - silent_since > DEAD_AFTER
