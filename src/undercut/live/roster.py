"""This node's heartbeat, and what it knows of the others'."""

import secrets
import time
from collections.abc import Set

import structlog

from undercut.store.errors import StoreError
from undercut.store.nodes import Nodes

BEAT_EVERY = 1.0
DEAD_AFTER = 5.0
# A longer gap between our own beats means that we, or the store, were down.
_STALL = 3.0

log = structlog.get_logger()


class Roster:
    def __init__(self, nodes: Nodes, address: str) -> None:
        self.node = secrets.token_hex(4)
        self.steady_since = time.time()
        self._nodes = nodes
        self._address = address
        self._beats: dict[str, float] = {}
        self._last_beat = 0.0
        self._failing = False

    @property
    def steady(self) -> bool:
        return not self._failing and time.time() - self._last_beat < _STALL

    @property
    def has_company(self) -> bool:
        return len(self._beats) > 1

    async def beat(self) -> bool:
        try:
            self._beats = await self._nodes.beat(self.node, self._address, time.time())
        except StoreError as error:
            if not self._failing:
                log.error("store_unavailable", cause=str(error))
            self._failing = True
            return False
        if self._failing:
            log.warning("store_recovered")
        if not self.steady:
            self.steady_since = time.time()
        self._failing, self._last_beat = False, time.time()
        return True

    def heard_from(self, nodes: Set[str], since: float) -> bool:
        """Whether these nodes were all still serving at that time."""
        return all(node == self.node or self._beats.get(node, 0) >= since for node in nodes)

    async def dead_among(self, nodes: Set[str]) -> frozenset[str]:
        if not any(map(self._looks_dead, nodes)):
            return frozenset()
        # A node that we haven't heard of may only just have started.
        self._beats = await self._nodes.beats()
        return frozenset(filter(self._looks_dead, nodes))

    async def leave(self) -> None:
        await self._nodes.leave(self.node)

    def _looks_dead(self, node: str) -> bool:
        if node == self.node:
            return False
        if node not in self._beats:
            return True
        # While the store was down for us, it was probably down for them too.
        silent_since = max(self._beats[node], self.steady_since)
        return self.steady and time.time() - silent_since > DEAD_AFTER
