"""The bus between nodes, over Redis publish and subscribe."""

import asyncio
from contextlib import suppress

import structlog
from redis.asyncio import Redis
from redis.exceptions import RedisError

from undercut.bus.interface import Listener

_CHANNEL = "undercut:versions"
_RETRY_AFTER = 0.5
# Long enough for a busy node's notices to share a message.
_GATHER = 0.002

log = structlog.get_logger()


class RedisBus:
    def __init__(self, url: str) -> None:
        """Raises `ValueError` for a bad URL. A server that is down is only retried."""
        self._redis = Redis.from_url(url, socket_connect_timeout=2, socket_timeout=5)
        self._unsent: dict[str, int] = {}
        self._has_unsent = asyncio.Event()
        self._tasks: list[asyncio.Task[None]] = []
        self._is_down = False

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
            with suppress(RedisError, OSError):
                await self._redis.publish(
                    _CHANNEL, " ".join(f"{k}:{v}" for k, v in notices.items())
                )
            await asyncio.sleep(_GATHER)

    async def _listen(self, listener: Listener) -> None:
        while True:
            try:
                await self._relay(listener)
            except (RedisError, OSError) as error:
                if not self._is_down:
                    log.warning("bus_unavailable", cause=str(error))
                self._is_down = True
                await asyncio.sleep(_RETRY_AFTER)

    async def _relay(self, listener: Listener) -> None:
        async with self._redis.pubsub(ignore_subscribe_messages=True) as subscription:
            await subscription.subscribe(_CHANNEL)
            if self._is_down:
                log.info("bus_recovered")
            self._is_down = False
            while True:
                message = await subscription.get_message(timeout=3)
                if message is None:
                    # Finds a connection that died without closing.
                    await subscription.ping()
                elif message["type"] == "message":
                    for notice in message["data"].decode(errors="replace").split():
                        table_id, _, version = notice.partition(":")
                        if version.isdecimal():
                            listener(table_id, int(version))
