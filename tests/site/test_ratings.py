import asyncio

import pytest

from tests.local_node import DAY, local_node
from tests.rigging import everything_in, sql
from undercut.cluster.follow_ups import FollowUpRunner
from undercut.site.ratings.glicko import Game, Strength, updated
from undercut.site.ratings.scale import UNRATED, after_game, seat_rating


def test_glickmans_own_example():
    games = [Game(1400, 30, 1), Game(1550, 100, 0), Game(1700, 300, 0)]
    value, deviation, volatility = updated(Strength(1500, 200, 0.06), games)
    # The paper rounds as it goes.
    assert (value, deviation) == pytest.approx((1464.06, 151.52), abs=0.01)
    assert volatility == pytest.approx(0.05999, abs=0.00001)


def test_a_rating_settles_in_about_fifteen_games_and_unsettles_in_a_long_break():
    rating, marks = UNRATED, []
    for day in range(20):
        rating = after_game(rating, seat_rating(None, 0), day % 2, day * DAY)
        marks.append(seat_rating(rating, day * DAY).is_provisional)
    assert 13 <= marks.index(False) <= 17
    assert seat_rating(rating, 400 * DAY).is_provisional


async def test_a_game_counts_once_though_its_node_dies_and_two_take_over(database_url, monkeypatch):
    with monkeypatch.context() as dying:
        dying.setattr(FollowUpRunner, "start", lambda *_: None)
        async with local_node(database_url, monkeypatch) as here:
            winner, loser = await here.player(), await here.player()
            table_id = await here.rated(winner, loser)
            (job,) = await here.store.follow_ups.pending("rate", [table_id])
    assert sql(database_url, "SELECT * FROM rating_changes") == []
    async with local_node(database_url, monkeypatch) as here:
        await asyncio.gather(*(here.site.rater._rate(job) for _ in range(3)))
        ratings = [await here.site.rater.of_player(each) for each in (winner, loser)]
    assert [(round(each.now.value), each.games) for each in ratings] == [(1526, 1), (1474, 1)]


async def test_only_games_from_the_queue_are_rated(here, friends):
    await here.finished(*friends)
    table_id = await here.rated(*friends)
    for player in friends:
        rematch = await here.site.rematches.ask(table_id, player)
    table = await here.site.seating.table(rematch)
    assert (table.terms.is_rated, [seat.rating for seat in table.seats]) == (False, [None, None])
    assert (await here.site.rater.of_player(friends[0])).games == 1


async def test_deleting_yourself_loses_the_game_and_leaves_nothing_of_you(here, friends):
    north, south = friends
    first = await here.rated(south, north)
    before = (await here.site.rater.of_player(north)).now.value
    await here.site.keeping.new_code(south)
    await here.rated_begun(*friends)
    for player in friends:
        await here.site.objections.block(first, player)
        await here.site.objections.report(first, player, "name")
    assert await here.site.deletion.delete(south)
    after = await here.site.rater.of_player(north)
    assert (after.games, after.now.value > before) == (2, True)
    stored = everything_in(here.url)
    assert south.id not in stored
    assert south.name not in stored


async def test_the_leaderboard_has_the_settled_and_active_who_are_willing(here):
    today, players = here.node.clock.calendar(), {}
    for name, value, deviation, days in (
        ("Second", 1550, 50, 29),
        ("First", 1600, 60, 0),
        ("Unsettled", 1700, 80, 0),
        ("Lapsed", 1700, 40, 31),
        ("Shy", 1700, 40, 0),
        ("Banned", 1700, 40, 0),
    ):
        players[name] = await here.player(name)
        await here.site.leaderboard.set_listed(players[name], name != "Shy")
        sql(
            here.url,
            "UPDATE ratings SET value = :v, deviation = :d, played = :p WHERE player = :id",
            v=value,
            d=deviation,
            p=today - days * DAY,
            id=players[name].id,
        )
    await here.store.moderation.set_banned(players["Banned"].id, today)

    async def names():
        return [each.player.name for each in await here.site.leaderboard.leaders()]

    assert await names() == ["First", "Second"]
    await here.site.leaderboard.set_listed(players["Shy"], True)
    assert await names() == ["Shy", "First", "Second"]
