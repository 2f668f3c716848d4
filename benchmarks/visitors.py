"""Strangers who come to a site in numbers, on loopback: to queue, or to watch."""

import asyncio
import gc
import random
import socket
import time
from collections import Counter
from typing import Any, NamedTuple

import msgspec
import uvloop

from benchmarks.load import Load, Players

# As a page does.
_ASK_EVERY = 1.0


class Rush(NamedTuple):
    """Seconds from each arrival until they knew their table, and how many knew each table."""

    waits: list[float]
    seated: Counter[str]


def rush(ports: list[int], tokens: list[str | None], seconds: float, think: float) -> Rush:
    """Each arrives at a random moment, then sits down and plays. None is a newcomer."""
    gc.disable()
    return uvloop.run(_rush(ports, tokens, seconds, think))


async def _rush(ports: list[int], tokens: list[str | None], seconds: float, think: float) -> Rush:
    load, found = Load(ports, Players(think)), Rush([], Counter())
    load.started.set()
    games: list[asyncio.Task[None]] = []

    async def arrive(token: str | None) -> None:
        await asyncio.sleep(random.uniform(0, seconds))
        port, came = random.choice(ports), time.monotonic()
        token = token or (await _post(port, "players"))["token"]
        while not (table := (await _post(port, "queue", token))["table"]):  # noqa: ASYNC110
            await asyncio.sleep(_ASK_EVERY)
        found.waits.append(time.monotonic() - came)
        found.seated[table] += 1
        seat = await load.open(port, f"/api/v1/tables/{table}/socket", token)
        games.append(asyncio.create_task(load.gin_seat(table, token, seat)))

    async with asyncio.timeout(seconds + 60):
        await asyncio.gather(*map(arrive, tokens))
    for game in games:
        game.cancel()
    return found


async def _post(port: int, path: str, token: str = "none") -> Any:
    """httpx takes more CPU for a request than the server does, and they share the cores."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(
        f"POST /api/v1/{path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nConnection: close\r\n"
        f"Authorization: Bearer {token}\r\nContent-Type: application/json\r\n"
        "Content-Length: 2\r\n\r\n{}".encode()
    )
    head, _, body = (await reader.read()).partition(b"\r\n\r\n")
    writer.close()
    if not head.startswith(b"HTTP/1.1 20"):
        raise RuntimeError(body.decode())
    return msgspec.json.decode(body)


def watch(port: int, table: str, watchers: int) -> list[int]:
    """Until the game ends. Returns how many frames each got, but for one who never reads."""
    gc.disable()
    return uvloop.run(_watch(port, f"/api/v1/tables/{table}/watch", watchers))


async def _watch(port: int, path: str, watchers: int) -> list[int]:
    load = Load([port], Players(0))

    async def follow(connection: Any) -> int:
        frames = 0
        async for text in connection:
            frames += 1
            if '"phase":"over"' in text:
                return frames
        raise RuntimeError("A watcher was dropped before the end.")

    with socket.socket() as narrow:
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        narrow.connect(("127.0.0.1", port))
        stalled = await load.open(port, path, sock=narrow)
        stalled.transport.pause_reading()
        following = [
            asyncio.create_task(follow(await load.open(port, path))) for _ in range(watchers - 1)
        ]
        async with asyncio.timeout(900):
            return await asyncio.gather(*following)
