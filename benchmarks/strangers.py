"""The queue and watchers, under load: `python -m benchmarks.strangers --help`.

The visitors have a process of their own, so that their work isn't counted as the players' wait.
"""

import asyncio
import gc
import random
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from statistics import median
from typing import TypeVar

import httpx
import typer
import uvloop
from sqlalchemy import create_engine, insert

from benchmarks import visitors
from benchmarks.load import Load, Players
from benchmarks.measure import Target, ms_at
from benchmarks.server import allow_many_sockets, undercut
from undercut.site.ratings.scale import UNRATED
from undercut.store.schema import ratings

T = TypeVar("T")
_THINK = 5.0

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.command()
def rush(people: int = 2000, seconds: float = 10, tables: int = 1000, nodes: int = 1) -> None:
    """People join the queue while games go on. Half are newcomers, and half have a rating."""
    with undercut(nodes=nodes) as target:
        uvloop.run(_rush(target, people, seconds, tables))


async def _rush(target: Target, people: int, seconds: float, tables: int) -> None:
    load = Load(target.ports, Players(_THINK))
    returning = [await load.post("players", {}) for _ in range(people // 2)]
    _give_ratings(target.database, [each["id"] for each in returning])
    tokens = [each["token"] for each in returning] + [None] * (people - len(returning))
    async with asyncio.timeout(400), asyncio.TaskGroup() as group:
        games = [group.create_task(load.gin_table(None)) for _ in range(tables)]
        while load.seated < tables:  # noqa: ASYNC110
            await asyncio.sleep(0.2)
        load.started.set()
        await asyncio.sleep(2 * _THINK)
        load.latencies.clear()
        await asyncio.sleep(seconds)
        quiet, load.latencies = load.latencies, []
        waits, seated = await _apart(partial(visitors.rush, target.ports, tokens, seconds, _THINK))
        _compare(quiet, load.latencies, "during the rush")
        for game in games:
            game.cancel()
    print(
        f"{len(waits):,} knew their table after {median(waits):.2f} s, and {max(waits):.2f} at most"
    )
    if set(seated.values()) != {2}:
        raise SystemExit("A table was given to other than two people.")


def _give_ratings(database: str, ids: list[str]) -> None:
    settled = UNRATED._replace(deviation=50, games=30, played=time.time())._asdict()
    rows = [settled | {"player": each, "value": random.gauss(UNRATED.value, 100)} for each in ids]
    with create_engine(database.replace("postgresql:", "postgresql+psycopg:")).begin() as db:
        db.execute(insert(ratings), rows)


@app.command()
def watching(watchers: int = 1000, think: float = 0.2, deals: int = 5) -> None:
    """One game with nobody watching, then one with a crowd, one of whom never reads."""
    with undercut() as target:
        uvloop.run(_watching(target.ports[0], watchers, think, deals))


async def _watching(port: int, watchers: int, think: float, deals: int) -> None:
    # Players who wait for gin make long deals, and so the largest frames.
    load = Load([port], Players(think, patient=1))
    load.started.set()
    tokens = [(await load.post("players", {}))["token"] for _ in range(2)]

    async def new_table() -> str:
        wanted = {"opponent": "friend", "settings": {"deals": deals}}
        table: str = (await load.post("tables", wanted, tokens[0]))["id"]
        await load.post(f"tables/{table}/join", {}, tokens[1])
        return table

    async def play(table: str) -> list[float]:
        load.latencies = []
        seats = [await load.open(port, f"/api/v1/tables/{table}/socket", each) for each in tokens]
        await asyncio.gather(*map(partial(load.gin_seat, table), tokens, seats))
        return load.latencies

    async with asyncio.timeout(1800):
        quiet, table = await play(await new_table()), await new_table()
        crowd = asyncio.create_task(_apart(partial(visitors.watch, port, table, watchers)))
        while not crowd.done() and await _watching_now(port) < watchers:  # noqa: ASYNC110
            await asyncio.sleep(0.2)
        _compare(quiet, await play(table), f"with {watchers:,} watchers")
        frames = await crowd
    print(f"{len(frames):,} watched to the end, with {min(frames):,} frames or more each")


async def _watching_now(port: int) -> float:
    async with httpx.AsyncClient(verify=False) as http:
        lines = (await http.get(f"http://127.0.0.1:{port}/metrics")).text.splitlines()
    return next(float(line.split()[1]) for line in lines if line.startswith("undercut_watchers"))


async def _apart(work: Callable[[], T]) -> T:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return await asyncio.wrap_future(process.submit(work))


def _compare(quiet: list[float], busy: list[float], when: str) -> None:
    for label, latencies in (("before", quiet), (when, busy)):
        p50, p99 = ms_at(latencies, 0.5), ms_at(latencies, 0.99)
        print(f"{len(latencies):6,} moves {label:20} p50 {p50:5.1f} ms  p99 {p99:5.1f} ms")
    print(f"The p99 is {ms_at(busy, 0.99) / ms_at(quiet, 0.99):.1f} times what it was")


if __name__ == "__main__":
    allow_many_sockets()
    # Our own collections would be counted as the server's latency.
    gc.disable()
    app()
