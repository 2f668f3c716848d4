"""What every service on a node shares."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

import structlog

from undercut.cluster.clock import Clock
from undercut.cluster.follow_ups import SWEEP_EVERY, FollowUpRunner
from undercut.cluster.membership import BEAT_EVERY, Membership
from undercut.cluster.metrics import STORE_UP
from undercut.cluster.pools import Pool, PoolSettings
from undercut.cluster.supervisor import Supervisor, attempt
from undercut.store.batcher import Answer, Batcher, Request
from undercut.store.store import Store

log = structlog.get_logger()


class Node:
    """One server's clock, heartbeat, background tasks and worker processes."""

    def __init__(self, store: Store, clock: Clock, address: str) -> None:
        self.clock = clock
        self.supervisor = Supervisor()
        self.membership = Membership(store.nodes, clock, address)
        self.follow_ups = FollowUpRunner(store.follow_ups, self.supervisor, clock)
        self._pools: list[Pool] = []
        self._batchers: list[Batcher[Any, Any]] = []

    def pool(self, settings: PoolSettings) -> Pool:
        self._pools.append(Pool(settings))
        return self._pools[-1]

    def batcher(
        self, pool: Pool, job: Callable[[list[Request]], Sequence[Answer]]
    ) -> Batcher[Request, Answer]:
        """Gives the pool all the requests that are waiting as one job."""
        self._batchers.append(Batcher(lambda requests: pool.run(job, requests)))
        return self._batchers[-1]

    def repeat(self, name: str, chore: Callable[[], Awaitable[object]], pause: float) -> None:
        """A chore that needs the database, and so rests while that is down."""

        async def if_healthy() -> None:
            if self.membership.healthy:
                await chore()

        self.supervisor.repeat(name, if_healthy, pause)

    async def start(self) -> None:
        """Waits for a first heartbeat, since the node doesn't know the time until then."""
        await self.membership.beat()
        while not self.membership.healthy:
            await asyncio.sleep(BEAT_EVERY)
            await self.membership.beat()
        self.supervisor.repeat("heartbeat", self.membership.beat, BEAT_EVERY)
        self.repeat("follow_ups", self.follow_ups.sweep, SWEEP_EVERY)
        STORE_UP.set_function(lambda: self.membership.healthy)
        log.info("node_started", node=self.membership.node)

    async def stop(self) -> None:
        await self.supervisor.stop()
        await asyncio.gather(*(batcher.abandon() for batcher in self._batchers))
        await attempt("leave", self.membership.leave(), deadline=10)
        await asyncio.gather(*(pool.close() for pool in self._pools))
        log.info("node_stopped", node=self.membership.node)
