import asyncio
import os
import time

import pytest

from tests.local_node import local_node
from undercut.cluster.pools import PoolSettings
from undercut.table.refusal import RefusedError


def with_their_company(questions):
    if "crash" in questions:
        os._exit(1)
    if "fail" in questions:
        raise LookupError
    if "hang" in questions:
        time.sleep(3600)
    return [(question, len(questions)) for question in questions]


@pytest.fixture
def running(tmp_path, monkeypatch):
    return local_node(f"sqlite:///{tmp_path / 'site.db'}", monkeypatch)


@pytest.fixture
async def batcher(running):
    async with running as here:
        yield batcher_on(here.node)


def batcher_on(node):
    pool = node.pool(PoolSettings("test", deadline=3600, most_queued=9))
    return node.batcher(pool, with_their_company)


def answers_to(batcher, questions):
    return asyncio.gather(*map(batcher.ask, questions), return_exceptions=True)


async def test_those_waiting_share_a_batch_of_bounded_size(batcher):
    assert await batcher.ask("alone") == ("alone", 1)
    expected = [(number, 500 if number < 500 else 100) for number in range(600)]
    assert await answers_to(batcher, range(600)) == expected


@pytest.mark.parametrize(("fault", "error"), [("fail", LookupError), ("crash", RefusedError)])
async def test_a_question_that_breaks_its_batch_fails_alone(batcher, fault, error):
    first, broken, last = await answers_to(batcher, ["first", fault, "last"])
    assert (first, last) == (("first", 1), ("last", 1))
    assert isinstance(broken, error)


async def test_an_abandoned_question_leaves_the_others_their_answers(batcher):
    gone, kept = map(batcher.ask, ("gone", "kept"))
    gone.cancel()
    assert await kept == ("kept", 2)


async def test_a_node_that_stops_in_mid_batch_leaves_nothing_running(running):
    before = asyncio.all_tasks()
    async with running as here:
        batcher = batcher_on(here.node)
        await batcher.ask("started")
        batcher.ask("hang")
        await asyncio.sleep(0.1)
    assert asyncio.all_tasks() == before
