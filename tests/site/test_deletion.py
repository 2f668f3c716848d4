import asyncio

import pytest

from tests.local_node import eventually, local_node
from tests.rigging import everything_in, sql
from undercut.cluster.follow_ups import FollowUpRunner
from undercut.site.players import deletion
from undercut.store.tallies import Tally
from undercut.table.refusal import RefusedError


def is_gone(here, player):
    stored = everything_in(here.url)
    return player.name not in stored and player.id not in stored


async def test_a_request_that_was_under_way_cannot_seat_a_deleted_player(here, friends):
    north, south = friends
    finished, open_seat = await here.finished(*friends), await here.host(north)
    assert await here.site.deletion.delete(south)
    for late in (
        here.host(south),
        here.site.seating.join(open_seat, south),
        here.site.rematches.ask(finished, north),
    ):
        with pytest.raises(RefusedError, match="has left"):
            await late
    assert is_gone(here, south)


async def test_a_table_made_behind_a_deletion_loses_the_name_too(here, friends, monkeypatch):
    finish, made = here.store.players.finish_deletion, []

    async def make_a_table_first(job):
        if not made:
            made.append(await here.host(friends[1]))
        return await finish(job)

    monkeypatch.setattr(here.store.players, "finish_deletion", make_a_table_first)
    assert await here.site.deletion.delete(friends[1])
    assert (await here.site.seating.table(made[0])).ending.reason == "cancelled"
    assert is_gone(here, friends[1])


async def test_rematches_that_race_a_deletion_leave_no_name(here, friends):
    north, south = friends
    played = [await here.finished(*friends) for _ in range(4)]
    asks = [here.site.rematches.ask(table, player) for table in played for player in friends]
    await asyncio.gather(*asks, here.site.deletion.delete(south), return_exceptions=True)
    assert is_gone(here, south)
    ((last, tally),) = (await here.site.history.page(north, None)).rivals
    assert (last.rival, tally) == ("Deleted player", Tally(won=4))


async def test_a_damaged_row_does_not_keep_a_name(here, friends):
    damaged, in_play = await here.begun(*friends), await here.begun(*friends)
    sql(here.url, "UPDATE tables SET state = substr(state, 1, 300) WHERE id = :id", id=damaged)
    assert await here.site.deletion.delete(friends[0])
    assert is_gone(here, friends[0])
    page = await here.site.history.page(friends[1], None)
    assert [(game.table, game.rival) for game in page.games] == [(in_play, "Deleted player")]


async def test_a_deletion_that_has_begun_is_finished_by_another_node(database_url, monkeypatch):
    with monkeypatch.context() as dying:
        dying.setattr(FollowUpRunner, "start", lambda *_: None)
        dying.setattr(deletion, "_WAIT", 0)
        async with local_node(database_url, monkeypatch) as first:
            leaver, token = await first.site.accounts.create("Leaver")
            await first.begun(leaver, await first.player())
            assert not await first.site.deletion.delete(leaver)
            assert await first.site.accounts.with_token(token) is None
    async with local_node(database_url, monkeypatch) as second:

        async def has_gone():
            return is_gone(second, leaver)

        await eventually(has_gone)
