import asyncio

import pytest

from tests.local_node import eventually, local_node
from tests.rigging import sql
from undercut.table.rated import COME_WITHIN, DESERTED_AFTER


async def ending_of(here, table_id):
    async def ending():
        return (await here.site.seating.table(table_id)).ending

    return await eventually(ending)


async def test_a_crowd_that_asks_two_nodes_at_once_gets_one_table_each(postgres, monkeypatch):
    url = postgres.new_database()
    async with local_node(url, monkeypatch) as one, local_node(url, monkeypatch) as other:
        players = [await one.player(f"P{number}") for number in range(30)]
        for _ in range(2):
            asks = [node.site.matchmaker.ask(each) for each in players for node in (one, other)]
            places = await asyncio.gather(*asks)
    tables = sql(url, "SELECT id, player0, player1 FROM tables")
    table_of = {player: table for table, *pair in tables for player in pair}
    assert (len(tables), len(table_of)) == (15, 30)
    assert [place.table_id for place in places] == [table_of[p.id] for p in players for _ in "ab"]


async def test_nobody_is_paired_with_someone_who_has_gone(here):
    ask = here.site.matchmaker.ask
    silent, left, deleted, last = [await here.player(name) for name in "ABCD"]
    await ask(silent)
    await here.wait(15)
    assert (await ask(left)).table_id is None
    await here.site.matchmaker.leave(left)
    assert (await ask(deleted)).table_id is None
    await here.site.deletion.delete(deleted)
    for player in (deleted, last, last):
        assert (await ask(player)).table_id is None
    assert (await ask(silent)).table_id == (await ask(last)).table_id is not None


async def test_a_repeat_waits_for_anyone_else_and_a_block_is_for_good(here, friends):
    async def table_after(seconds):
        for _ in range(seconds // 7):
            await here.wait(7)
            for player in friends:
                place = await here.site.matchmaker.ask(player)
        return place.table_id

    first = await here.rated(*friends)
    await here.site.rater.of_player(friends[0])
    assert await table_after(7) is None
    again = await here.rated(*friends)
    assert again != first
    await here.site.objections.block(again, friends[1])
    await here.site.rater.of_player(friends[0])
    assert await table_after(56) is None
    third = await here.player("West")
    await here.site.matchmaker.leave(friends[0])
    assert (await here.paired(friends[1], third)).seat_of(third.id) is not None


async def test_someone_who_keeps_not_coming_waits_longer_each_time(here, steady):
    absentee, waits = await here.player("Absent"), []
    for number in range(3):
        rival = await here.player(f"Rival {number}")
        table = await here.paired(absentee, rival)
        await here.sit(table.id, table.seat_of(rival.id))
        await here.stay_up_for(COME_WITHIN)
        assert (await ending_of(here, table.id)).abandoned == table.seat_of(absentee.id)
        await here.node.follow_ups.hasten("rate", [table.id], 20)
        waits.append((await here.site.matchmaker.ask(absentee)).barred_for)
        await here.site.matchmaker.leave(absentee)
        assert (await here.site.rater.of_player(rival)).games == 0
        await here.stay_up_for(waits[-1])
    assert waits == [0, pytest.approx(60, abs=25), pytest.approx(120, abs=25)]


async def test_a_deserted_game_is_forfeited_with_nobody_there(here, friends, steady):
    table = await here.rated_begun(*friends)
    await here.stay_up_for(DESERTED_AFTER)
    ending = await ending_of(here, table.id)
    assert (ending.reason, ending.winner) == ("forfeit", table.seat_of(friends[1].id))
    assert (await here.site.rater.of_player(friends[0])).now.value < 1500
    record = await here.site.archive.text(await here.site.archive.table(table.id))
    assert '[Format "Undercut 1"]' in record
    assert '[Ending "forfeit"]' in record


async def test_a_page_that_is_not_answered_is_paired_only_once(here, friends, steady):
    table = await here.paired(*friends)
    found = (await here.site.search.ask(friends[0], None)).found
    assert (found.table, found.name) == (table.id, "South")
    await here.stay_up_for(COME_WITHIN)
    await ending_of(here, table.id)
    assert (await here.site.search.ask(friends[0], table.id)).has_missed
    assert (await here.site.matchmaker.ask(await here.player())).others_waiting == 0
