"""One suite for both stores."""

import asyncio
import subprocess
import sys

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from undercut.store import players
from undercut.store.engine import open_engine
from undercut.store.errors import StoreError
from undercut.store.nodes import Pulse
from undercut.store.saves import Listing, Save
from undercut.store.schema import metadata
from undercut.store.store import Store

WAITING = Listing("waiting", "north", None)
AWKWARD = 'a "quoted" \\ {♥} %s ? NULL'


@pytest.fixture
async def store(database_url):
    opened = Store(database_url)
    yield opened
    await opened.close()


async def test_a_save_needs_the_version_that_it_follows(store):
    await store.tables.create("t", "first", WAITING, 1)
    await store.tables.create("t", "ignored", WAITING, 1)
    assert await store.tables.load("t") == (0, "first")
    assert await store.tables.save(Save("t", 0, AWKWARD, 2))
    late = Save("t", 0, "late", 3, Listing("finished", "north", "south"), (1, "lost"))
    assert not await store.tables.save(late)
    assert await store.tables.load("t") == (1, AWKWARD)
    assert await store.tables.finished_deals("t") == []
    assert await store.tables.of_player("north", ["waiting"]) == [AWKWARD]
    assert await store.tables.load("missing") is None


async def test_in_a_race_between_two_nodes_each_version_has_one_winner(store, database_url):
    other, ids = Store(database_url), [f"t{n}" for n in range(20)]
    for table in ids:
        await store.tables.create(table, "", WAITING, 0)
    entries = [
        (node, table, f"{n}") for table in ids for n, node in enumerate((store, store, other))
    ]
    won = await asyncio.gather(
        *(
            node.tables.save(Save(table, 0, mark, 1, None, (1, mark)))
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


async def test_tables_are_found_by_player_status_and_age(store):
    for touched, table in enumerate("abc"):
        await store.tables.create(table, table, WAITING, touched)
    await store.tables.save(
        Save("a", 0, "a", 9, Listing("finished", "north", "south"), (1, AWKWARD))
    )
    assert await store.tables.of_player("north", ["waiting", "finished"], 2) == ["a", "c"]
    assert await store.tables.of_player("south", ["finished"]) == ["a"]
    assert await store.tables.count_open("north") == 2
    assert await store.tables.untouched_since("waiting", 2) == [("b", 0)]
    assert await store.tables.finished_deals("a") == [AWKWARD]


async def test_tokens_and_transfer_codes(store, monkeypatch):
    player, token = await store.players.create(AWKWARD)
    assert await store.players.with_token(token) == player
    code = await store.players.transfer_code(player)
    redeemed = await asyncio.gather(*(store.players.redeem(each) for each in (code, code, token)))
    assert redeemed[1:] == [None, None]
    assert await store.players.with_token(redeemed[0]) == player
    monkeypatch.setattr(players, "TRANSFER_SECONDS", -1)
    assert await store.players.redeem(await store.players.transfer_code(player)) is None
    await store.players.delete(player)
    assert await store.players.with_token(token) is None


async def test_a_review_is_replaced_by_a_newer_reviewers(store):
    for reviewer in ("old", "new"):
        await store.reviews.keep("t", 1, reviewer, (1.5, 0), reviewer)
    assert await store.reviews.of_table("t", "old") == {}
    assert await store.reviews.losses("t", "new") == [(1.5, 0)]


async def test_a_node_replaces_whichever_had_its_address(store):
    await store.nodes.beat("a", "here", Pulse(1, 1))
    await store.nodes.beat("b", "there", Pulse(2, 1))
    assert await store.nodes.beat("c", "here", Pulse(3, 3)) == {"b": (2, 1), "c": (3, 3)}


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
