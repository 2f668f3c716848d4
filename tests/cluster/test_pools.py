import asyncio
import os
import signal
import time

import psutil
import pytest
from pebble.pool.process import PoolManager

from undercut.cluster import pools
from undercut.cluster.pools import Pool, PoolSettings
from undercut.table.refusal import RefusedError

FOR_EVER = 3600


@pytest.fixture
async def pool_with():
    made = []

    def make(deadline=FOR_EVER, most_queued=9):
        made.append(Pool(PoolSettings("test", deadline, most_queued)))
        return made[-1]

    yield make
    for pool in made:
        await pool.close()


async def test_a_job_past_its_deadline_is_ended_and_the_next_one_runs(pool_with, logged):
    pool = pool_with(deadline=1)
    worker = await pool.run(os.getpid)
    with pytest.raises(RefusedError, match="couldn't finish"):
        await pool.run(time.sleep, FOR_EVER)
    assert await pool.run(os.getpid) != worker
    assert not psutil.pid_exists(worker)
    assert [line["event"] for line in logged] == ["job_overran"]


async def test_a_full_queue_refuses_at_once_and_abandoned_jobs_end(pool_with, tmp_path):
    pool = pool_with(most_queued=2)
    await pool.run(os.getpid)
    running = asyncio.create_task(pool.run(time.sleep, FOR_EVER))
    queued = asyncio.create_task(pool.run(os.mkdir, tmp_path / "never"))
    await asyncio.sleep(0)
    with pytest.raises(RefusedError, match="busy") as refusal:
        await pool.run(os.getpid)
    assert refusal.value.code == "rate_limited"
    for task in (running, queued):
        task.cancel()
    await asyncio.wait([running, queued])
    assert await asyncio.wait_for(pool.run(abs, -1), 60) == 1
    assert not (tmp_path / "never").exists()


async def test_a_worker_that_dies_is_replaced_and_its_job_is_run_again(pool_with, logged):
    pool = pool_with()
    os.kill(worker := await pool.run(os.getpid), signal.SIGKILL)
    assert await pool.run(os.getpid) != worker
    assert "worker_died" in [line["event"] for line in logged]
    with pytest.raises(RefusedError, match="couldn't finish"):
        await pool.run(os._exit, 1)


async def test_a_job_handed_over_just_as_its_worker_dies_is_run_again(pool_with, monkeypatch):
    pool = pool_with()
    worker = await pool.run(os.getpid)
    schedule = PoolManager.schedule

    def lose_the_job(manager, task):
        monkeypatch.setattr(PoolManager, "schedule", schedule)
        os.kill(worker, signal.SIGKILL)
        while manager.context.alive:
            time.sleep(0.01)

    monkeypatch.setattr(PoolManager, "schedule", lose_the_job)
    assert await pool.run(os.getpid) != worker


async def test_a_worker_that_freezes_between_jobs_is_replaced(pool_with):
    pool = pool_with()
    os.kill(worker := await pool.run(os.getpid), signal.SIGSTOP)
    pool.patience = 0.2
    with pytest.raises(RefusedError, match="couldn't finish"):
        await pool.run(os.getpid)
    pool.patience = pools._STARTING
    assert await pool.run(os.getpid) != worker
