import asyncio
import gc

from sqlalchemy import Alias

from tests.local_node import eventually, local_node
from tests.rigging import sql
from tests.seeded_tables import play_game
from undercut.cluster.follow_ups import FollowUpRunner
from undercut.rules.settings import STANDARD
from undercut.site.players import history
from undercut.site.players.tallying import TALLY_JOB
from undercut.store.tallies import Tally


async def test_paging_reaches_every_game_once_from_either_seat(here, friends, monkeypatch):
    monkeypatch.setattr(history, "GAMES_A_PAGE", 3)
    north, south = friends
    played = [await here.finished(*friends[:: 1 if n % 3 else -1]) for n in range(7)]
    await here.site.seating.cancel(await here.host(north), north)
    pages = [await here.site.history.page(north, None)]
    while pages[-1].has_older:
        pages.append(await here.site.history.page(north, pages[-1].games[-1].table))
    games = [game for page in pages for game in page.games]
    assert [len(page.games) for page in pages] == [3, 3, 1]
    assert [game.table for game in games] == played[::-1]
    assert [game.won for game in games[::-1]] == [bool(n % 3) for n in range(7)]
    ((last, tally),) = pages[0].rivals
    assert (last.rival, tally) == ("South", Tally(won=4, lost=3))
    assert (await here.site.history.page(south, None)).total == Tally(won=3, lost=4)


async def test_rivals_with_one_name_have_numbers_that_playing_does_not_change(here, monkeypatch):
    me = await here.player()
    rivals = [await here.player(name) for name in ("Sam", "sam", "Kim", "Leaver", "Quitter")]
    tables = [await here.finished(me, rival) for rival in rivals]
    for leaver in rivals[3:]:
        assert await here.site.deletion.delete(leaver)
    page = await here.site.history.page(me, None)
    listed = {last.table: page.numbers.get(last.against) for last, _ in page.rivals}
    numbers = [listed[table] for table in tables]
    assert (sorted(numbers[:2]), numbers[2], sorted(numbers[3:])) == ([1, 2], None, [1, 2])

    await here.finished(rivals[0], me)
    monkeypatch.setattr(history, "GAMES_A_PAGE", 1)
    for before, number in ((None, numbers[0]), (tables[2], numbers[1]), (tables[1], numbers[0])):
        page = await here.site.history.page(me, before)
        assert page.numbers[page.games[0].against] == number


async def test_a_page_opens_only_the_tables_that_it_lists(here, friends, monkeypatch):
    monkeypatch.setattr(history, "GAMES_A_PAGE", 2)
    *_, sound, damaged = [await here.finished(*friends) for _ in range(4)]
    # A preset from a later release.
    later = "UPDATE tables SET state = replace(state, 'standard', 'canasta') WHERE id = :id"
    sql(here.url, later, id=damaged)
    assert await here.site.archive.glance(damaged) is None
    sql(here.url, "UPDATE tables SET state = '{' WHERE id = :id", id=damaged)
    page = await here.site.history.page(friends[0], None)
    assert ([game.table for game in page.games], page.glances) == (
        [damaged, sound],
        {sound: (STANDARD, "host", None)},
    )


async def test_games_that_end_at_the_same_instant_are_all_listed(here, friends, monkeypatch):
    monkeypatch.setattr(history, "GAMES_A_PAGE", 1)
    played = {await here.finished(*friends) for _ in range(3)}
    sql(here.url, "UPDATE results SET ended = 5")
    seen = [None]
    for _ in played:
        seen.append((await here.site.history.page(friends[0], seen[-1])).games[0].table)
    assert set(seen[1:]) == played


async def test_a_game_is_counted_once_though_its_node_stops_and_two_others_race(
    database_url, monkeypatch
):
    with monkeypatch.context() as dying:
        dying.setattr(FollowUpRunner, "start", lambda *_: None)
        async with local_node(database_url, monkeypatch) as first:
            north, south = await first.player(), await first.player("South")
            table = await first.finished(north, south)
            assert await first.store.tallies.total(north.id) == Tally()
            (job,) = await first.store.follow_ups.pending(TALLY_JOB, [table])
    async with (
        local_node(database_url, monkeypatch) as second,
        local_node(database_url, monkeypatch) as third,
    ):

        async def is_counted():
            return await second.store.tallies.total(north.id) != Tally()

        # Nobody asks for it: the sweep finds it.
        await eventually(is_counted)
        again = [("", Tally(won=1))] * 2
        await asyncio.gather(*(each.store.tallies.add(job, again) for each in (second, third)))
        assert (await third.site.history.page(north, None)).total == Tally(won=1)
        assert await third.store.follow_ups.pending(TALLY_JOB, [table]) == []


async def test_counting_a_game_leaves_no_statement_for_a_full_collection(here, friends):
    async def aliases_after(games):
        await here.finished(*friends)

        async def is_counted():
            total = await here.store.tallies.total(friends[0].id)
            return total.won + total.lost == games

        await eventually(is_counted)
        return sum(type(each) is Alias for each in gc.get_objects())

    gc.disable()
    try:
        counts = [await aliases_after(games) for games in (1, 2, 3)]
    finally:
        gc.enable()
    assert counts[0] == counts[1] == counts[2]


async def test_a_tie_is_listed_and_counted_and_so_is_a_job_from_before_ties(here, friends):
    def never_knocks(view, _seed):
        return next(move for move in view.legal if move.verb in ("draw", "discard"))

    table = await play_game(here, friends, styles=(never_knocks, never_knocks))
    page = await here.site.history.page(friends[0], None)
    assert [(game.table, game.is_tied, game.won) for game in page.games] == [(table, True, False)]
    assert page.total == page.rivals[0][1] == Tally(deals=1, tied=1)

    older = '[["a", [1, 0, 0, 0, 0, 0]], ["b", [0, 1, 0, 0, 0, 0]]]'
    sql(here.url, "INSERT INTO follow_ups VALUES ('tally', :id, :job, 0, 0)", id=table, job=older)
    assert (await here.site.history.page(friends[0], None)).total == Tally(1, deals=1, tied=1)
