"""Runs a load against servers, and reads their CPU time and memory."""

import asyncio
import gc
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import psutil
import uvloop

from benchmarks.load import Load


class Reading(NamedTuple):
    moves_a_second: float
    cpu_us: float
    p50_ms: float
    p99_ms: float
    mib: float
    bot_p99_ms: float

    def __str__(self) -> str:
        bot = f"  bot's p99 {self.bot_p99_ms:.0f} ms" if self.bot_p99_ms else ""
        return (
            f"{self.moves_a_second:7,.0f} moves/s {self.cpu_us:6.0f} µs a move"
            f"  p50 {self.p50_ms:5.1f} ms  p99 {self.p99_ms:5.1f} ms {self.mib:5.0f} MiB{bot}"
        )


class Target(NamedTuple):
    ports: list[int]
    # Their children are counted too.
    pids: list[int]


def measure(
    target: Target, kind: str, tables: int, think: float, seconds: float, readings: int = 1
) -> list[Reading]:
    """Prints each reading as it is taken, since a soak is long."""
    # The generator's own collections would be counted as the server's latency.
    gc.disable()
    try:
        return uvloop.run(_measure(target, kind, tables, think, seconds, readings))
    finally:
        gc.enable()


async def _measure(
    target: Target, kind: str, tables: int, think: float, seconds: float, readings: int
) -> list[Reading]:
    load, found = Load(target.ports, think), []
    async with asyncio.timeout(300 + seconds * readings), asyncio.TaskGroup() as group:
        tasks = [group.create_task(load.table_for(kind, name)) for name in range(tables)]
        while load.seated < tables:  # noqa: ASYNC110
            await asyncio.sleep(0.2)
        load.started.set()
        await asyncio.sleep(max(2, 2 * think))
        for _ in range(readings):
            cpu, started = _cpu_seconds(target), time.monotonic()
            load.latencies, load.bot_latencies = [], []
            await asyncio.sleep(seconds)
            own, bots, elapsed = (
                load.latencies[:],
                load.bot_latencies[:],
                time.monotonic() - started,
            )
            moves = len(own) + len(bots)
            cost = (_cpu_seconds(target) - cpu) / moves * 1e6
            p50, p99, bot_p99 = _ms(own, 0.5), _ms(own, 0.99), _ms(bots, 0.99)
            found.append(Reading(moves / elapsed, cost, p50, p99, _mib(target), bot_p99))
            print(f"{kind:14}{found[-1]}", flush=True)
        for task in tasks:
            task.cancel()
    return found


def _processes(target: Target) -> Iterator[psutil.Process]:
    for parent in map(psutil.Process, target.pids):
        yield from (parent, *parent.children(recursive=True))


def _cpu_seconds(target: Target) -> float:
    total = 0.0
    for process in _processes(target):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def _mib(target: Target) -> float:
    return sum(process.memory_info().rss for process in _processes(target)) / 2**20


def _ms(latencies: Sequence[float], share: float) -> float:
    return 1000 * sorted(latencies)[int(share * len(latencies))] if latencies else 0.0
