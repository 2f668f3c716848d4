import asyncio

import pytest

from tests.local_node import eventually, local_node
from tests.rigging import everything_in, sql
from tests.site.club import club_of
from undercut.site.players.codes import read_code
from undercut.site.tournaments import requests
from undercut.site.tournaments.director import LIVE_PAUSE
from undercut.site.tournaments.standings import margin_of, standings_of
from undercut.store.tournaments import Pairing
from undercut.table.refusal import RefusedError
from undercut.table.tournament import COME_WITHIN


def game_of(tournament, player):
    return tournament.pairing_of(tournament.entrant_of(player.id))


async def test_a_withdrawal_a_deletion_a_removal_and_a_latecomer_stall_nothing(here):
    club = await club_of(here, 7)
    first = await club.start()
    by_number = {each.number: club.members[index] for index, each in enumerate(first.entrants)}
    games = first.in_play
    leaver, deleted, removed = (by_number[game.first] for game in games)
    latecomer = await club.admit()
    await here.site.desk.withdraw(club.id, leaver)
    await club.order(requests.remove, number=games[2].first)
    assert await here.site.deletion.delete(deleted)

    second = await club.until(lambda now: now.state.round == 2)
    wins = await club.wins()
    assert all(wins[by_number[game.second].id] >= 1 for game in games)
    assert (await here.site.seating.table(games[2].table_id)).ending.reason == "forfeit"
    assert game_of(second, latecomer).table_id
    assert [game_of(second, gone) for gone in (leaver, removed)] == [None, None]
    with pytest.raises(RefusedError, match="has removed you"):
        await here.site.desk.join(club.id, removed)

    await here.site.desk.join(club.id, leaver)
    assert game_of(await club.next_round(), leaver)
    last = await club.play_out()
    met = [frozenset((game.first, game.second)) for game in last.pairings if game.table_id]
    assert (last.state.round, len(met)) == (7, len(set(met)))
    assert deleted.id not in everything_in(here.url)
    assert deleted.name not in everything_in(here.url)


async def test_no_shows_forfeit_and_after_two_are_left_out_until_they_return(here, steady):
    club = await club_of(here, 6, "swiss", rounds=4)
    absent, now = club.members[0], await club.start()
    for number in (1, 2):
        own = game_of(now, absent)
        await here.sit(own.table_id, int(own.first == now.entrant_of(absent.id).number))
        await club.end_round(but=[own.table_id])
        await here.stay_up_for(COME_WITHIN)
        now = await club.until(lambda now, number=number: now.state.round > number)
    assert (now.entrant_of(absent.id).status, game_of(now, absent)) == ("absent", None)
    assert (await club.wins())[absent.id] == 0
    await here.site.desk.join(club.id, absent)
    assert game_of(await club.next_round(), absent)


async def test_a_pause_holds_the_next_round_until_the_organiser_or_the_clock_ends_it(here, steady):
    club = await club_of(here, 3)
    await club.start()
    for number, end_it in (
        (1, lambda: club.order(requests.pause, is_paused=False)),
        (2, lambda: here.stay_up_for(LIVE_PAUSE)),
    ):
        await club.order(requests.pause, is_paused=True)
        await club.end_round()
        assert (await club.until(lambda now: now.state.resumes_at)).state.round == number
        await end_it()
        await club.until(lambda now, number=number: now.state.round == number + 1)
    assert (await club.next_round()).status == "finished"


async def test_the_organiser_settles_games_even_a_damaged_one_and_can_finish_early(here):
    club = await club_of(here, 4)
    one, other = (await club.start()).in_play
    sql(here.url, "UPDATE tables SET state = 'torn' WHERE id = :id", id=other.table_id)
    with pytest.raises(RefusedError, match="Only the organiser"):
        await here.site.desk.organise(club.id, club.members[0], requests.cut_short)
    await club.order(requests.cut_short)
    for _ in range(2):
        await club.order(requests.settle, table_id=one.table_id, ruling="tie")
    with pytest.raises(RefusedError, match="already ended"):
        await club.order(requests.settle, table_id=one.table_id, ruling="first")
    await club.order(requests.settle, table_id=other.table_id, ruling="second")
    last = await club.until(lambda now: now.status == "finished")
    assert [(line.place, line.wins) for line in standings_of(last)] == [
        (1, 1),
        (2, 0.5),
        (2, 0.5),
        (4, 0),
    ]
    assert (await here.site.seating.table(one.table_id)).ending.reason == "aborted"


async def test_bots_play_each_other_with_nobody_there(here):
    club = await club_of(here, 1)
    for seen in (0, 0, 1, 2):
        await club.order(requests.add_bot, level="beginner", seen=seen)
    now = await club.start()
    own = game_of(now, club.members[0])
    now = await club.until(lambda now: len(now.in_play) == 1)
    assert [game.reason for game in now.pairings if game.table_id != own.table_id] == ["score"]
    await here.site.desk.withdraw(club.id, club.members[0])
    assert len((await club.until(lambda now: now.status == "finished")).entrants) == 4


async def test_the_first_entrant_takes_over_from_an_organiser_who_deletes_themselves(here):
    club = await club_of(here, 3)
    (own,) = await here.site.bulletin.exported(club.organiser)
    assert (own["name"], own["is_organiser"], own["entry"]) == ("Club night", True, None)
    await here.site.deletion.delete(club.organiser)
    assert club.organiser.id not in everything_in(here.url)
    club.organiser = club.members[0]
    await club.start()
    await club.play_out()
    (own,) = await here.site.bulletin.exported(club.members[1])
    assert len(own["games"]) == 2 and own["standing"]["wins"] >= 1


async def test_two_entrants_who_turn_out_to_be_one_person_keep_one_place(here):
    club = await club_of(here, 4)
    player, guest = club.members[:2]
    for merged in (guest, club.organiser):
        code = read_code(await here.site.accounts.offer_link(player))
        assert await here.site.merging.merge(merged, player, code)
    now = await club.now()
    assert now.head.organiser == player.id
    assert [each.player for each in now.active] == [player.id, *(m.id for m in club.members[2:])]


async def test_sizes_and_cancelling(here):
    club = await club_of(here, 2)
    with pytest.raises(RefusedError, match="takes 3 players to start, and there are 2"):
        await club.start()
    await asyncio.gather(*(club.admit() for _ in range(14)))
    with pytest.raises(RefusedError, match="room for 16"):
        await club.admit()
    await here.site.desk.cancel(club.id, club.organiser)
    with pytest.raises(RefusedError, match="no such tournament"):
        await club.now()
    assert club.id not in everything_in(here.url)


async def test_two_nodes_that_race_at_every_step_pair_each_round_once(postgres, monkeypatch):
    url = postgres.new_database()
    async with local_node(url, monkeypatch) as one, local_node(url, monkeypatch) as other:
        club, nodes = await club_of(one, 0, "swiss", rounds=3), (one, other)
        people = [await one.player() for _ in range(8)]
        await asyncio.gather(*(n.site.desk.join(club.id, each) for each in people for n in nodes))
        await asyncio.gather(*(node.site.desk.start(club.id, club.organiser) for node in nodes))
        for number in (1, 2, 3):
            now = await club.until(lambda now, number=number: now.state.round == number)
            games = enumerate(now.in_play)
            await asyncio.gather(*(nodes[i % 2].resign(game.table_id, 1) for i, game in games))
        await club.until(lambda now: now.status == "finished")
        assert sql(url, "SELECT count(*) FROM tables") == [(12,)]
        assert sum((await club.wins()).values()) == 12


async def test_a_slow_game_waits_on_the_home_page_and_its_bot_moves_unwatched(here):
    club = await club_of(here, 1, "swiss", rounds=1, pace="slow")
    for seen in range(3):
        await club.order(requests.add_bot, level="beginner", seen=seen)
    await club.start()

    async def is_called():
        return [item for item in await here.site.agenda.of_player(club.members[0]) if item.call]

    (item,) = await eventually(is_called)
    # Now and then the bot knocks on its first turn.
    assert item.call == ("ended" if item.table.ending else "turn")


@pytest.mark.parametrize(
    ("reason", "winner", "margin"),
    [("score", 0, 30), ("resigned", 0, 30), ("resigned", 1, 0), ("aborted", None, 0)],
)
def test_giving_up_a_lead_earns_no_points(reason, winner, margin):
    game = Pairing(1, 1, 2, "table", reason=reason, winner=winner, score0=40, score1=10)
    assert margin_of(game) == margin


async def test_a_player_whose_phone_died_gets_their_place_back_on_another(here):
    club = await club_of(here, 4)
    dead, now = club.members[0], await club.start()
    old = now.entrant_of(dead.id).number
    borrowed, stranger = [await club.admit(await here.player(n)) for n in (dead.name, "Other")]
    new, other = [(await club.now()).entrant_of(each.id).number for each in (borrowed, stranger)]
    with pytest.raises(RefusedError, match="only to a namesake"):
        await club.order(requests.give_place, old=old, new=other)
    for _ in range(2):
        await club.order(requests.give_place, old=old, new=new)
    now = await club.next_round()
    assert (now.entrant_of(borrowed.id).number, now.entrant_of(dead.id)) == (old, None)
    assert (len(now.entrants), game_of(now, borrowed).round) == (5, 2)
