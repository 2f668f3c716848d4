import asyncio
from datetime import UTC, date, datetime, timedelta
from time import time

import pytest

from tests.local_node import local_node
from tests.rigging import sql
from undercut.site.contests.days import day_at, end_of, streak_on
from undercut.table.refusal import RefusedError

TODAY = date(2031, 3, 14)


def ago(*days):
    return {TODAY - timedelta(days=each) for each in days}


def set_day(node, day=TODAY):
    node.time.calendar_shift = end_of(day) - 12 * 3600 - time()


@pytest.mark.parametrize(
    ("finished", "streak"),
    [((), 0), ((0,), 1), ((1,), 1), ((2,), 0), ((0, 1, 2, 4), 3), ((1, 2, 4), 2), ((0, 2), 1)],
)
def test_a_streak_lasts_until_a_whole_day_is_missed(finished, streak):
    assert streak_on(TODAY, ago(*finished)) == streak


def test_the_day_turns_at_midnight_utc():
    midnight = datetime(2031, 3, 15, tzinfo=UTC).timestamp()
    assert end_of(TODAY) == midnight
    assert (day_at(midnight - 0.01), day_at(midnight)) == (TODAY, date(2031, 3, 15))


async def test_two_nodes_that_race_agree_on_the_decks_and_on_a_players_table(postgres, monkeypatch):
    url = postgres.new_database()
    async with local_node(url, monkeypatch) as one, local_node(url, monkeypatch) as other:
        set_day(one), set_day(other)
        north, south = await one.player("North"), await one.player("South")
        asked = [(node, player) for node in (one, other) for player in (north, south)] * 3
        tables = await asyncio.gather(*(node.site.daily.enter(who) for node, who in asked))
        assert len({table.id for table in tables}) == 2
        assert sql(url, "SELECT count(*) FROM tables") == [(2,)]
        assert len({(t.terms, t.game.match.dealer, t.bot_seed) for t in tables}) == 1


async def test_each_days_secrets_are_its_own_and_tomorrows_are_not_there_yet(here, friends):
    set_day(here)
    today = await here.site.daily.enter(friends[0])
    with pytest.raises(RefusedError, match="hasn't come yet"):
        await here.site.daily.commitments(TODAY + timedelta(days=1))
    assert sql(here.url, "SELECT id FROM contests") == [(str(TODAY),)]
    # The same date, drawn again from nothing, shares no secret: none follows from the date.
    sql(here.url, "DELETE FROM contests")
    again = await here.site.daily.enter(friends[1])
    set_day(here, TODAY + timedelta(days=1))
    tomorrow = await here.site.daily.enter(friends[0])
    secrets = {each.secret for table in (today, again, tomorrow) for each in table.terms.shuffles}
    assert len(secrets) == 9


async def test_a_crash_between_the_entry_and_its_table_loses_no_try(here, friends):
    set_day(here)
    table = await here.site.daily.enter(friends[0])
    sql(here.url, "DELETE FROM tables")
    assert await here.site.daily.table_of(TODAY, friends[0]) is None
    assert (await here.site.daily.enter(friends[0])).id == table.id


async def test_cancelling_unseen_keeps_the_try_and_resigning_spends_it(here, friends):
    set_day(here)
    daily, player = here.site.daily, friends[0]
    unseen = await daily.enter(player)
    await here.site.seating.cancel(unseen.id, player)
    seen = await daily.enter(player)
    assert seen.id != unseen.id
    room, subscriber = await here.sit(seen.id, 0)
    await here.site.attendance.leave(room, 0, subscriber)
    await here.resign(seen.id, 0)
    assert (await daily.enter(player)).id == seen.id
    assert await here.site.daily_results.place(TODAY, player) == (None, None, 0)
    assert (await daily.habit(player)).streak == 0


async def test_ranks_go_by_points_given_up_and_then_by_score(here):
    set_day(here)
    players, grades = [], [(9.0, 50), (4.0, -80), (4.0, 10), (4.0, 10), (60.0, 99)]
    for given_up, margin in grades:
        players.append(await here.player())
        table = await here.site.daily.enter(players[-1])
        await here.store.contests.grade(str(TODAY), table.id, given_up, margin)
        await here.store.contests.grade(str(TODAY), table.id, 0.0, 0)
    places = [await here.site.daily_results.place(TODAY, player) for player in players]
    assert [place.rank for place in places] == [4, 3, 1, 1, 5]
    assert await here.store.contests.count_from(str(TODAY), (0, 5, 9, 61)) == (5, 2, 2, 0)


async def test_only_past_days_are_for_practice_and_a_second_tap_finds_the_same_table(here, friends):
    set_day(here)
    daily, player, yesterday = here.site.daily, friends[0], TODAY - timedelta(days=1)
    for day, cause in ((TODAY, "from tomorrow"), (TODAY - timedelta(days=31), "no daily deal")):
        with pytest.raises(RefusedError, match=cause):
            await daily.practise(day, player)
    table = await daily.practise(yesterday, player)
    assert table.terms.origin == "practice"
    assert (await daily.practise(yesterday, player)).id == table.id
    assert await daily.table_of(yesterday, player) is None
