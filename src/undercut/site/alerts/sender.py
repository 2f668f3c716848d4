"""Queues alerts for a worker process, so that no push service can hold up anything else."""

import asyncio
from collections.abc import Awaitable, Callable

from undercut.cluster.metrics import ALERTS
from undercut.cluster.node import Node
from undercut.cluster.pools import PoolSettings
from undercut.cluster.problems import report
from undercut.site.alerts.delivery import TIMEOUT, Fate, Parcel, deliver
from undercut.site.alerts.keys import new_signing_key
from undercut.store.subscriptions import Subscriptions

SENDING = PoolSettings("alerts", deadline=TIMEOUT + 20, most_queued=1, niceness=10)
MOST_WAITING = 5000
_AT_ONCE = 300

Afterwards = Callable[[Fate], Awaitable[None]]


class Sender:
    """A batch that fails isn't sent again, though the pool reruns one whose worker has died."""

    def __init__(self, subscriptions: Subscriptions, node: Node) -> None:
        self._subscriptions = subscriptions
        self._supervisor = node.supervisor
        self._pool = node.pool(SENDING)
        self._waiting: list[tuple[Parcel, Afterwards]] = []
        self._is_sending = False

    def post(self, parcel: Parcel, afterwards: Afterwards) -> None:
        if len(self._waiting) >= MOST_WAITING:
            return report("alerts_dropped")
        self._waiting.append((parcel, afterwards))
        return self._go_on()

    def _go_on(self) -> None:
        if self._waiting and not self._is_sending:
            self._is_sending = True
            self._supervisor.spawn("alerts", self._send_some()).add_done_callback(self._when_done)

    def _when_done(self, task: asyncio.Task[bool]) -> None:
        self._is_sending = False
        if not task.cancelled():
            self._go_on()

    async def _send_some(self) -> None:
        batch, self._waiting = self._waiting[:_AT_ONCE], self._waiting[_AT_ONCE:]
        key = await self._subscriptions.signing_key(new_signing_key)
        fates = await self._pool.run(deliver, key, [parcel for parcel, _ in batch])
        for (parcel, afterwards), fate in zip(batch, fates, strict=True):
            ALERTS.labels(fate).inc()
            if fate in ("busy", "failed"):
                report("alert_not_sent", service=parcel.service)
            await afterwards(fate)
