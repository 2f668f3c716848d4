from tests.local_node import eventually, local_node
from tests.rigging import everything_in, sql
from undercut.site.players import merging
from undercut.site.players.codes import read_code
from undercut.store.merging import Merges


async def merge(here, guest, player):
    code = read_code(await here.site.accounts.offer_link(player))
    return await here.site.merging.merge(guest, player, code)


async def record_of(here, player):
    page = await here.site.history.page(player, None)
    rivals = sorted((last.rival, tally.won, tally.lost) for last, tally in page.rivals)
    return page.total.games, len(page.games), rivals


async def test_a_merge_keeps_every_game_seat_rating_and_block(here, friends):
    north, south = friends
    guest, token = await here.site.accounts.create("Visitor")
    await here.rated(north, south)
    lost = await here.rated(south, guest)
    await here.finished(guest, south)
    in_play = await here.begun(guest, south)
    await here.site.objections.block(lost, guest)
    await here.site.objections.block(lost, south)
    values = [(await here.site.rater.of_player(each)).now.value for each in (guest, north)]

    assert await merge(here, guest, north)
    assert await here.store.players.with_token(token) == north
    assert await record_of(here, north) == (3, 3, [("South", 2, 1)])
    assert [each[1:] for each in (await record_of(here, south))[2]] == [(1, 2)]
    (table,) = await here.site.seating.unfinished(north)
    assert (table.id, table.seats[0].name) == (in_play, "North")
    rating = await here.site.rater.of_player(north)
    assert (rating.games, len(await here.site.rater.changes(north))) == (2, 2)
    assert values[0] < rating.now.value < values[1]
    assert [await here.site.objections.blocked(each) for each in friends] == [[south], [north]]
    assert guest.id not in everything_in(here.url)


async def test_nobody_ends_up_playing_themselves(here, friends):
    north, guest = friends
    await here.finished(north, guest)
    in_play = await here.begun(north, guest)
    assert await merge(here, guest, north)
    assert (await here.site.seating.table(in_play)).ending.reason == "aborted"
    assert (await record_of(here, north))[:2] == (1, 1)
    assert guest.id not in everything_in(here.url)


async def test_a_merge_that_was_cut_off_finishes_by_itself(database_url, monkeypatch):
    async def never(*_, **__):
        return False

    with monkeypatch.context() as dying:
        dying.setattr(Merges, "finish", never)
        dying.setattr(merging, "_WAIT", 0.3)
        async with local_node(database_url, monkeypatch) as here:
            north, south, guest = [await here.player(name) for name in ("North", "South", "G")]
            await here.finished(guest, south)
            assert await merge(here, guest, north)
    assert guest.id in everything_in(database_url)
    async with local_node(database_url, monkeypatch) as here:
        await here.stay_up_for(600)

        async def is_done():
            return not sql(database_url, "SELECT * FROM players WHERE id = :id", id=guest.id)

        await eventually(is_done)
        assert await record_of(here, north) == (1, 1, [("South", 1, 0)])
