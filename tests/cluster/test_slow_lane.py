"""Slow follow-ups take turns, and hold up nothing else."""

import asyncio

import pytest

from tests.local_node import eventually, local_node
from tests.rigging import sql


class Slow:
    """Jobs that each end when the test lets one through."""

    def __init__(self, here, started=None):
        self.here, self.started = here, [] if started is None else started
        self.gate = asyncio.Semaphore(0)
        here.node.follow_ups.handle("slow", self.run, slow=True)

    async def run(self, job):
        self.started.append(job.subject)
        await self.gate.acquire()
        await self.here.store.follow_ups.finish(job)

    async def has_started(self, count):
        async def is_so():
            return len(self.started) >= count

        await eventually(is_so)
        return self.started


def add_backlog(url, count):
    rows = ", ".join(f"('slow', '{number}', '', {number / 1000}, 0)" for number in range(count))
    sql(url, f"INSERT INTO follow_ups VALUES {rows}")


@pytest.fixture
async def here(database_url, monkeypatch):
    async with local_node(database_url, monkeypatch) as running:
        yield running


async def test_a_backlog_waits_its_turn_and_holds_up_no_quick_job(here):
    slow = Slow(here)
    here.node.follow_ups.handle("quick", here.store.follow_ups.finish)
    add_backlog(here.url, 120)
    sql(here.url, "INSERT INTO follow_ups VALUES ('quick', 'last', '', 1, 0)")

    async def is_quick_done():
        return not await here.store.follow_ups.pending("quick", ["last"])

    await eventually(is_quick_done)
    assert await slow.has_started(1) == ["0"]
    slow.gate.release()
    assert await slow.has_started(2) == ["0", "1"]


async def test_a_job_that_someone_waits_for_goes_next(here):
    slow = Slow(here)
    add_backlog(here.url, 9)
    await slow.has_started(1)
    for _ in range(2):
        assert not await here.node.follow_ups.hasten("slow", ["7"], seconds=0)
    for _ in range(2):
        slow.gate.release()
    assert await here.node.follow_ups.hasten("slow", ["7"], seconds=30)
    assert await slow.has_started(3) == ["0", "7", "1"]


async def test_asking_does_not_cut_short_the_pause_after_a_failure(here):
    slow = Slow(here)
    sql(here.url, "INSERT INTO follow_ups VALUES ('slow', 'failing', '', 1e12, 3)")
    assert not await here.node.follow_ups.hasten("slow", ["failing"], seconds=1)
    assert slow.started == []


async def test_nodes_share_a_backlog_and_take_over_a_dead_nodes_job(here, monkeypatch):
    slow = Slow(here)
    async with local_node(here.url, monkeypatch) as other:
        Slow(other, slow.started)
        add_backlog(here.url, 2)
        assert sorted(await slow.has_started(2)) == ["0", "1"]
    for _ in range(2):
        slow.gate.release()
    await here.stay_up_for(60)

    async def is_empty():
        return not sql(here.url, "SELECT * FROM follow_ups")

    await eventually(is_empty)
    assert len(slow.started) == 3
