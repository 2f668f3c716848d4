"""Jobs' transactions, refusals, queues and deadlines, on both databases."""

import asyncio
import sqlite3
import threading
import time
from contextlib import asynccontextmanager, closing

import pytest

from tests.store.notes import NOTES, add, opened, sql
from undercut.store.errors import RejectedError, StoreError, cause_of
from undercut.store.job_queue import JobLimits

ENDLESS = sql("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n")


@pytest.fixture
def url(tmp_path):
    return f"sqlite:///{tmp_path / 'site.db'}"


@asynccontextmanager
async def occupied(submit, threads=1):
    started, release = threading.Semaphore(0), threading.Event()
    jobs = [submit(lambda _: (started.release(), release.wait(20))) for _ in range(threads)]
    running = asyncio.gather(*jobs)
    for _ in range(threads):
        await asyncio.to_thread(started.acquire)
    try:
        yield release
    finally:
        release.set()
        await running


async def test_a_write_is_one_transaction_whatever_its_first_word(database_url):
    def job(connection):
        sql("WITH n AS (SELECT 1 AS i) INSERT INTO notes (id) SELECT i FROM n")(connection)
        raise KeyError

    with opened(database_url) as database:
        with pytest.raises(KeyError):
            await database.write(job)
        assert await database.read(NOTES) == []


@pytest.mark.parametrize("method", ["write", "write_alone"])
async def test_bad_data_fails_only_its_own_job_and_is_not_quoted(database_url, method):
    bad = [add(2, "secret"), add(2, "secret\ud800"), add("secret"), add(2**70), add(2, parent=987)]
    if database_url.startswith("postgresql"):
        bad += [add(2, "secret\0"), add(2, "secret" * 200_000)]
    with opened(database_url) as database:
        write = getattr(database, method)
        await write(add(1, "secret"))
        for number, job in enumerate(bad, 10):
            with pytest.raises(RejectedError) as refusal:
                await write(job)
            assert not isinstance(refusal.value, StoreError)
            assert not any(value in str(refusal.value) for value in ("secret", "987", "ud800"))
            await write(add(number))
        assert await database.read(NOTES) == [1, *range(10, 10 + len(bad))]


NOT_TEXT = "SELECT 'secret' || CAST(x'ff' AS text) AS body"


async def test_stored_text_that_cannot_be_decoded_fails_no_read(url):
    with opened(url) as database:
        assert await database.read(sql(NOT_TEXT)) == ["secret\\xff"]


def test_stored_text_that_cannot_be_decoded_is_not_quoted():
    with closing(sqlite3.connect(":memory:")) as plain, pytest.raises(sqlite3.Error) as failure:
        plain.execute(NOT_TEXT).fetchall()
    assert "secret" in str(failure.value)
    assert "body" in cause_of(failure.value)
    assert "secret" not in cause_of(failure.value)


async def test_the_operators_sqlite_timeout_stands(url):
    for query, milliseconds in (("", 10_000), ("?timeout=25", 25_000)):
        with opened(url + query) as database:
            assert await database.read(sql("PRAGMA busy_timeout")) == [milliseconds]


async def test_a_full_queue_refuses_at_once_and_callers_who_leave_make_room(url):
    with opened(url, JobLimits(queued=2)) as database:
        async with occupied(database.write):
            leaving, staying = (asyncio.create_task(database.write(add(n))) for n in (1, 2))
            await asyncio.sleep(0)
            with pytest.raises(StoreError, match="2 writes are already waiting"):
                await database.write(add(3))
            assert await database.read(NOTES) == []
            leaving.cancel()
            later = asyncio.create_task(database.write(add(4)))
            await asyncio.sleep(0)
        await asyncio.gather(staying, later)
        assert await database.read(NOTES) == [2, 4]


async def test_a_job_never_runs_once_cancelled_even_while_the_loop_is_busy(url):
    reached = threading.Event()
    with opened(url) as database:
        async with occupied(database.write) as release:
            leaving = asyncio.create_task(database.write(add(1)))
            after = asyncio.create_task(database.write(lambda _: reached.set()))
            await asyncio.sleep(0)
            leaving.cancel()
            release.set()
            assert reached.wait(20)
        await after
        assert await database.read(NOTES) == []


@pytest.mark.parametrize(("method", "threads"), [("read", 3), ("write", 1)])
async def test_a_job_that_waits_too_long_fails_and_never_runs(url, method, threads):
    ran = []
    with opened(url, JobLimits(wait=0.5)) as database:
        async with occupied(getattr(database, method), threads):
            with pytest.raises(StoreError, match=f"A {method} waited 0.5 s"):
                await getattr(database, method)(ran.append)
    assert ran == []


async def test_ten_thousand_reads_at_once_are_all_answered(url):
    with opened(url, JobLimits(wait=200)) as database:
        async with occupied(database.read, 3):
            reads = asyncio.gather(*(database.read(lambda _, n=n: n) for n in range(10_000)))
            await asyncio.sleep(0)
        assert await reads == list(range(10_000))


async def test_a_statement_that_overruns_is_stopped_and_the_next_job_runs(database_url):
    with opened(database_url, JobLimits(wait=1, run=1)) as database:
        with pytest.raises(StoreError, match="ran for 1 s"):
            await database.write(lambda connection: (add(1)(connection), ENDLESS(connection)))
        async with asyncio.timeout(10):
            while database.stuck_for:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        await database.write(add(2))
        assert await database.read(NOTES) == [2]


async def test_stuck_for_is_the_age_of_the_running_write(url):
    with opened(url) as database:
        async with occupied(database.read):
            assert database.stuck_for == 0
        before = time.monotonic()
        async with occupied(database.write):
            await asyncio.sleep(0.06)
            assert 0.05 < database.stuck_for <= time.monotonic() - before
        assert database.stuck_for == 0
    with pytest.raises(StoreError, match="closed"):
        await database.read(NOTES)
