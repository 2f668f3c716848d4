import asyncio

from tests.local_node import eventually, local_node
from tests.rigging import sql
from undercut.cluster import supervisor
from undercut.cluster.supervisor import Supervisor
from undercut.store.errors import StoreError
from undercut.table.refusal import RefusedError


async def test_a_chore_outlives_every_kind_of_failure_and_each_is_logged(logged, monkeypatch):
    monkeypatch.setattr(supervisor, "DEADLINE", 0.05)
    mishaps = [KeyError(), KeyError(), StoreError("down"), RefusedError("damaged", ""), "hang"]
    survived = asyncio.Event()

    async def chore():
        if not mishaps:
            survived.set()
        elif (mishap := mishaps.pop(0)) == "hang":
            await asyncio.Future()
        else:
            raise mishap

    boss = Supervisor()
    boss.repeat("chore", chore, pause=0)
    await asyncio.wait_for(survived.wait(), 20)
    await boss.stop()
    assert [(line["event"], line["task"]) for line in logged] == [
        (f"task_{how}", "chore") for how in ("failed", "interrupted", "refused", "overran")
    ]


async def test_a_follow_up_that_keeps_failing_is_put_off_and_holds_up_no_other(
    database_url, monkeypatch, logged
):
    async with local_node(database_url, monkeypatch) as here:
        here.node.follow_ups.handle("sound", here.store.follow_ups.finish)
        for number in range(60):
            sql(here.url, "INSERT INTO follow_ups VALUES ('unknown', :n, '', 0, 9)", n=str(number))
        sql(here.url, "INSERT INTO follow_ups VALUES ('sound', 'last', '', 1, 0)")

        async def has_settled():
            return sql(here.url, "SELECT DISTINCT kind, failures FROM follow_ups") == [
                ("unknown", 10)
            ]

        await eventually(has_settled)
    assert sum(line["event"] == "task_failed" for line in logged) == 60
