import asyncio
import json

import pytest

from tests.rigging import sql
from undercut.rules.moves import DRAW
from undercut.table.commands import Play
from undercut.table.refusal import RefusedError


@pytest.fixture
async def seated(here, friends):
    """A room, its subscriber, and a move that is waiting to be made there."""
    table_id = await here.begun(*friends)
    room, subscriber = await here.sit(table_id, 0)
    await subscriber.shown.get()
    return room, subscriber, Play(room.table.turn, "first", room.table.step, DRAW)


def row_of(here, room):
    return sql(here.url, "SELECT version, state FROM tables WHERE id = :id", id=room.table.id)[0]


def put_row(here, room, version, state):
    change = "UPDATE tables SET version = :version, state = :state WHERE id = :id"
    sql(here.url, change, version=version, state=state, id=room.table.id)


async def test_a_save_that_outlives_its_caller_still_reaches_the_table(here, seated):
    room, subscriber, draw = seated
    playing = asyncio.create_task(here.site.attendance.play(room, draw, lambda: None))
    await asyncio.sleep(0)
    playing.cancel()
    assert (await asyncio.wait_for(subscriber.shown.get(), 20)).phase == "discard"


async def test_a_read_that_overtakes_a_save_puts_no_view_before_its_acknowledgement(
    here, seated, monkeypatch
):
    room, subscriber, draw = seated
    save, reads, shown_first = here.store.tables.save, [], []

    async def save_and_dawdle(change):
        won = await save(change)
        reads.append(asyncio.create_task(here.site.seating.table(change.id)))
        # Long enough for the room to be reconciled, too.
        await asyncio.wait(reads, timeout=1.3)
        return won

    monkeypatch.setattr(here.store.tables, "save", save_and_dawdle)
    shown = subscriber.shown
    await here.site.attendance.play(room, draw, lambda: shown_first.append(shown.qsize()))
    assert (shown_first, shown.qsize(), (await reads[0]).phase) == ([0], 1, "discard")


async def test_a_row_that_goes_back_is_adopted_and_gets_a_fresh_secret(here, seated, logged):
    room, subscriber, draw = seated
    earlier, secret = row_of(here, room), room.table.next_secret
    await here.site.attendance.play(room, draw, lambda: None)
    await subscriber.shown.get()
    put_row(here, room, *earlier)
    assert (await asyncio.wait_for(subscriber.shown.get(), 20)).phase == "draw"
    assert {"event": "table_went_back", "table": room.table.id[:8]}.items() <= logged[0].items()
    await here.site.attendance.play(room, draw, lambda: None)
    assert (room.table.phase, room.table.next_secret == secret) == ("discard", False)


@pytest.mark.parametrize(
    "path", [(), ("terms",), ("seats", 0), ("game",), ("game", "rules"), ("game", "deal")]
)
async def test_a_row_with_a_field_that_we_do_not_know_is_never_written(here, seated, logged, path):
    room, subscriber, draw = seated
    version, state = row_of(here, room)
    newer = part = json.loads(state)
    for key in path:
        part = part[key]
    part["from_a_later_release"] = 1
    put_row(here, room, version + 1, json.dumps(newer))
    with pytest.raises(RefusedError, match="too old"):
        await here.site.attendance.play(room, draw, lambda: None)
    await here.site.attendance.leave(room, 0, subscriber)
    assert row_of(here, room) == (version + 1, json.dumps(newer))
    assert subscriber.dropped.is_set()
    assert logged[0]["event"] == "table_from_newer_release"


async def test_a_save_that_the_store_rejects_fails_alone_and_is_logged(here, friends, logged):
    bad, *good = ids = [await here.begun(*friends) for _ in range(4)]
    sql(here.url, "INSERT INTO deals VALUES (:id, 1, 'planted')", id=bad)
    outcomes = await asyncio.gather(*(here.resign(id, 0) for id in ids), return_exceptions=True)
    assert (outcomes[0].code, outcomes[1:]) == ("damaged", [None] * 3)
    assert sorted(sql(here.url, "SELECT table_id FROM results")) == sorted((id,) for id in good)
    assert [(line["event"], line["table"]) for line in logged] == [("save_rejected", bad[:8])]


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
async def test_no_deck_is_dealt_from_a_restore_that_the_node_has_yet_to_hear_of(here, friends):
    table_id = await here.host(friends[0], "casual")
    promised = (await here.site.seating.table(table_id)).next_secret
    # Just after a heartbeat, so that the deal comes before the next.
    await here.node.membership.beat()
    sql(here.url, "UPDATE site SET home = 'where the dump was made'")
    room, _ = await here.sit(table_id, 0)
    assert room.table.game.record.secret != promised


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
async def test_a_row_that_is_not_even_text_spoils_no_row_read_with_it(here, friends):
    damaged, sound = await here.host(friends[0]), await here.host(friends[0])
    spoil = "UPDATE tables SET state = replace(state, 'North', x'ff') WHERE id = :id"
    sql(here.url, spoil, id=damaged)
    assert [table.id for table in await here.site.seating.unfinished(friends[0])] == [sound]
