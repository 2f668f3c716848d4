"""One suite for both stores."""

import asyncio
import subprocess
import sys

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import Engine, event

from tests.local_node import eventually
from tests.rigging import sql
from undercut.store import players
from undercut.store.engine import open_engine
from undercut.store.errors import RejectedError, StoreError
from undercut.store.follow_ups import FollowUp
from undercut.store.nodes import Heartbeat
from undercut.store.results import Result
from undercut.store.saves import Listing, LoggedDeal, Save
from undercut.store.schema import metadata
from undercut.store.store import Store
from undercut.store.tables import Row

WAITING = Listing("waiting", "north", None, 50)
FINISHED = Listing("finished", "north", "south", None)
AWKWARD = 'a "quoted" \\ {♥} %s ? NULL'


@pytest.fixture
async def store(database_url):
    opened = Store(database_url)
    sql(
        database_url,
        "INSERT INTO players (id, name, created) VALUES ('north', '', 0), ('south', '', 0)",
    )
    yield opened
    await opened.close()


async def beat(store, node, address, at):
    return (await store.nodes.beat(node, address, lambda _: Heartbeat(at, 1, 0)))[1]


async def test_a_save_needs_the_version_that_it_follows(store):
    await store.tables.create("t", Row(0, "first"), WAITING)
    await store.tables.create("t", Row(0, "ignored"), WAITING)
    assert await store.tables.load("t") == (0, "first")
    assert await store.tables.save(Save("t", 0, 2**40, AWKWARD))
    late = Save(
        "t", 0, 1, "late", FINISHED, [LoggedDeal("t", 1, "lost"), FollowUp("k", "t", "", 0)]
    )
    assert not await store.tables.save(late)
    assert await store.tables.load("t") == (2**40, AWKWARD)
    assert await store.tables.finished_deals("t") == await store.follow_ups.due(9, 9) == []
    assert await store.tables.open_ids("north") == ["t"]
    assert await store.tables.load("missing") is None


async def test_a_saves_other_rows_are_written_with_it_or_not_at_all(store):
    result = Result(
        "t", 1.25e9 + 1e-6, "score", 1, "north", None, AWKWARD, "", None, "club", 3, 104
    )
    job, deal = FollowUp("tally", "t", AWKWARD, 7.5), LoggedDeal("t", 1, AWKWARD)
    await store.tables.create("t", Row(0, "first"), WAITING)
    with pytest.raises(RejectedError):
        await store.tables.save(Save("t", 0, 1, "over", FINISHED, [result, job, deal, deal]))
    assert (await store.tables.load("t"), await store.follow_ups.due(9, 9)) == ((0, "first"), [])
    assert await store.tables.save(Save("t", 0, 1, "over", FINISHED, [result, job, deal]))
    assert await store.results.of_player("north", 9, decided=True) == [result]
    assert (await store.follow_ups.due(9, 9), await store.follow_ups.due(7, 9)) == ([job], [])
    assert await store.tables.finished_deals("t") == [AWKWARD]


async def test_in_a_race_between_two_nodes_each_version_has_one_winner(store, database_url):
    other, ids = Store(database_url), [f"t{n}" for n in range(20)]
    for table in ids:
        await store.tables.create(table, Row(0, ""), WAITING)
    entries = [
        (node, table, f"{n}") for table in ids for n, node in enumerate((store, store, other))
    ]
    won = await asyncio.gather(
        *(
            node.tables.save(Save(table, 0, 1, mark, None, [LoggedDeal(table, 1, mark)]))
            for node, table, mark in entries
        )
    )
    winners = [(table, mark) for (_, table, mark), did in zip(entries, won, strict=True) if did]
    assert [table for table, _ in winners] == ids
    for table, mark in winners:
        assert await store.tables.load(table) == (1, mark)
        assert await store.tables.finished_deals(table) == [mark]
    assert await other.tables.versions([*ids, "missing"]) == dict.fromkeys(ids, 1)
    await other.close()


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
async def test_a_batch_locks_its_rows_in_order_of_id_however_they_came(store, database_url):
    for table in "ba":
        await store.tables.create(table, Row(0, ""), WAITING)

    async def is_waiting():
        return sql(database_url, "SELECT 1 FROM pg_locks WHERE NOT granted")

    with psycopg.connect(database_url) as other_node:
        other_node.execute("SELECT FROM tables WHERE id = 'a' FOR UPDATE")
        saves = asyncio.gather(*(store.tables.save(Save(table, 0, 1, "")) for table in "ba"))
        await eventually(is_waiting)
        # Had the batch taken this one first, the two would now be deadlocked.
        other_node.execute("SELECT FROM tables WHERE id = 'b' FOR UPDATE NOWAIT")
    assert await saves == [True, True]


async def test_batches_of_every_size_share_a_few_statements(store):
    """The database keeps each one that it has prepared, so a node's memory would creep."""
    ids, statements = [str(number) for number in range(130)], set()
    await asyncio.gather(*(store.tables.create(each, Row(0, ""), WAITING) for each in ids))

    def note(_connection, _cursor, statement, *_):
        statements.add(statement)

    event.listen(Engine, "before_cursor_execute", note)
    try:
        for size in range(1, len(ids)):
            assert all(
                await asyncio.gather(*(store.tables.save(Save(i, 0, 0, "")) for i in ids[:size]))
            )
            assert all(await asyncio.gather(*map(store.tables.load, ids[:size])))
            assert await store.tables.versions(ids[:size]) == dict.fromkeys(ids[:size], 0)
    finally:
        event.remove(Engine, "before_cursor_execute", note)
    assert 3 <= len(statements) <= 20


async def test_tables_are_found_by_player_and_by_due_time(store):
    for number, table in enumerate("abcd"):
        await store.tables.create(table, Row(number, table), WAITING._replace(due=10 - number))
    await store.tables.save(Save("d", 3, 9, "d", FINISHED))
    assert await store.tables.open_ids("north") == ["c", "b", "a"]
    assert await store.tables.seating("south") == ["d"]
    assert await store.tables.count_open("north") == 3
    await beat(store, "node", "here", at=9)
    assert await store.tables.due(9) == ["c", "b"]
    await store.tables.postpone("c", until=20)
    assert await store.tables.due(9) == ["b"]


async def test_tokens_and_transfer_codes(store, monkeypatch):
    player, token = await store.players.create(AWKWARD)
    assert await store.players.with_token(token) == player
    code = await store.players.transfer_code(player)
    redeemed = await asyncio.gather(*(store.players.redeem(each) for each in (code, code, token)))
    assert redeemed[1:] == [None, None]
    assert await store.players.with_token(redeemed[0]) == player
    monkeypatch.setattr(players, "TRANSFER_SECONDS", -1)
    assert await store.players.redeem(await store.players.transfer_code(player)) is None
    await store.players.begin_deletion(FollowUp("delete", player.id, "", 0))
    assert await store.players.with_token(token) is None


async def test_a_review_is_replaced_by_a_newer_reviewers(store):
    for reviewer in ("old", "new"):
        await store.reviews.keep("t", 1, reviewer, (1.5, 0), reviewer)
    assert await store.reviews.of_table("t", "old") == {}
    assert await store.reviews.of_table("t", "new") == {1: "new"}


async def test_a_node_replaces_whichever_had_its_address(store):
    await beat(store, "a", "here", at=1)
    await beat(store, "b", "there", at=2)
    assert await beat(store, "c", "here", at=3) == {"b": (2, 1, 0), "c": (3, 1, 0)}


def test_nodes_that_start_together_migrate_once_to_the_schema_in_use(database_url):
    script = "import sys; from undercut.store.engine import open_engine as o; print(); input(); "
    command = [sys.executable, "-u", "-c", f"{script}o(sys.argv[1])", database_url]
    nodes = [
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) for _ in range(3)
    ]
    for node in nodes:
        node.stdout.readline()
    for node in nodes:
        node.stdin.write(b"\n")
        node.stdin.flush()
    assert [node.wait() for node in nodes] == [0, 0, 0]
    with open_engine(database_url).connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_newer_database_is_refused(database_url):
    with open_engine(database_url).begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '999'")
    with pytest.raises(StoreError, match="format 999, which is newer"):
        Store(database_url)
