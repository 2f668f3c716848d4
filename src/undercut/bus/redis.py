"""The bus between nodes, over Redis publish and subscribe."""

import asyncio

import structlog
from redis.asyncio import Redis
from redis.asyncio.client import PubSub

from undercut.bus.interface import Listener
from undercut.bus.notifying import notify
from undercut.bus.outage import Outage

_CHANNEL = "undercut:versions"
_RETRY_AFTER = 0.5
# Long enough for a busy node's notices to share a message.
_GATHER = 0.002

log = structlog.get_logger()


class RedisBus:
    def __init__(self, url: str, patience: float = 3) -> None:
        """Raises `ValueError` for a bad URL. A server that is down is only retried.

        `patience` is how many seconds Redis may take over a reply, or be quiet before a ping.
        """
        self._redis = Redis.from_url(url, socket_connect_timeout=2, socket_timeout=patience)
        self._patience = patience
        self._unsent: dict[str, int] = {}
        self._has_unsent = asyncio.Event()
        self._tasks: list[asyncio.Task[None]] = []
        self._sending = Outage("bus_publish_failed", "bus_publish_recovered")
        self._listening = Outage("bus_unavailable", "bus_recovered")

    async def start(self, listener: Listener) -> None:
        self._tasks = [asyncio.create_task(job) for job in (self._listen(listener), self._send())]

    def publish(self, table_id: str, version: int) -> None:
        self._unsent[table_id] = version
        self._has_unsent.set()

    async def close(self) -> None:
        # The client can swallow a cancellation that lands while it is reconnecting.
        while running := [task for task in self._tasks if task.cancel()]:
            await asyncio.wait(running, timeout=0.1)
        await self._redis.aclose()

    async def _send(self) -> None:
        while await self._has_unsent.wait():
            self._has_unsent.clear()
            notices, self._unsent = self._unsent, {}
            try:
                await self._redis.publish(
                    _CHANNEL, " ".join(f"{k}:{v}" for k, v in notices.items())
                )
            except Exception as error:
                # The notices are dropped: other nodes find these versions by polling.
                self._sending.note(error)
                await asyncio.sleep(_RETRY_AFTER)
            else:
                self._sending.end()
                await asyncio.sleep(_GATHER)

    async def _listen(self, listener: Listener) -> None:
        while True:
            try:
                async with self._redis.pubsub() as subscription:
                    await subscription.subscribe(_CHANNEL)
                    await self._relay(subscription, listener)
            except Exception as error:
                self._listening.note(error)
                await asyncio.sleep(_RETRY_AFTER)

    async def _relay(self, subscription: PubSub, listener: Listener) -> None:
        while True:
            message = await subscription.get_message(timeout=self._patience)
            if message is None:
                # Only an unanswered ping tells a dead connection from a quiet one.
                await subscription.ping()
                message = await subscription.get_message(timeout=self._patience)
            if message is None:
                raise TimeoutError("Redis didn't answer a ping.")
            self._listening.end()
            if message["type"] == "message":
                _deliver(message["data"], listener)


def _deliver(notices: bytes, listener: Listener) -> None:
    for notice in notices.split():
        try:
            table_id, number = notice.decode().split(":")
            version = int(number)
        except ValueError:
            # Without its text, which may hold a table's link.
            log.warning("bus_notice_unreadable")
        else:
            notify(listener, table_id, version)
