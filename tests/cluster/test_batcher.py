import asyncio
import os
import time

import pytest

from undercut.cluster.batcher import Batcher
from undercut.cluster.pools import Pool, PoolSettings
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
async def batcher():
    pool = Pool(PoolSettings("test", deadline=3600, most_queued=300))
    made = Batcher(pool, with_their_company)
    yield made
    await made.close()
    await pool.close()


def answers_to(batcher, questions):
    return asyncio.gather(*map(batcher.ask, questions), return_exceptions=True)


async def test_those_waiting_share_a_batch_of_bounded_size(batcher):
    assert await batcher.ask("alone") == ("alone", 1)
    expected = [(number, 128 if number < 128 else 72) for number in range(200)]
    assert await answers_to(batcher, range(200)) == expected


@pytest.mark.parametrize(("fault", "error"), [("fail", LookupError), ("crash", RefusedError)])
async def test_a_question_that_breaks_its_batch_fails_alone(batcher, fault, error):
    first, broken, last = await answers_to(batcher, ["first", fault, "last"])
    assert (first, last) == (("first", 1), ("last", 1))
    assert isinstance(broken, error)


async def test_an_abandoned_question_is_not_asked(batcher):
    tasks = [asyncio.create_task(batcher.ask(question)) for question in ("hang", "kept")]
    await asyncio.sleep(0)
    tasks[0].cancel()
    assert await asyncio.wait_for(tasks[1], 60) == ("kept", 1)


async def test_one_abandoned_in_flight_leaves_the_others_their_answers(batcher):
    tasks = [asyncio.create_task(batcher.ask(question)) for question in ("gone", "kept")]
    for _ in range(2):
        await asyncio.sleep(0)
    tasks[0].cancel()
    assert await asyncio.wait_for(tasks[1], 60) == ("kept", 2)


async def test_past_the_limit_questions_are_refused(batcher):
    *answers, refusal = await answers_to(batcher, range(301))
    assert [question for question, _ in answers] == list(range(300))
    assert refusal.code == "rate_limited"
