import dataclasses
from random import Random

import pytest

from tests.games import played_game
from undercut.records.game import Entry
from undercut.review.report import DealReview, Decision
from undercut.rules.settings import STANDARD, read_rules
from undercut.site.archive.absence import absence_of
from undercut.site.archive.highlight import highlight_of
from undercut.site.play.bot_seats import pause_for
from undercut.site.players.recaps import Rivalry
from undercut.table.commands import Play
from undercut.table.refusal import RefusedError
from undercut.table.terms import Terms

GAME = played_game(3)


def covered_after(record, own_moves):
    """Seat 0 makes that many moves itself, and its stand-in the rest."""
    marks = iter([""] * own_moves + ["stand-in"] * 200)
    entries = [Entry(e.seat, e.move, "" if e.seat else next(marks)) for e in record.entries()]
    return dataclasses.replace(record, moves=tuple(map(str, entries)))


def turns_in(record):
    return sum(line.startswith(("0 draw", "0 take")) for line in record.moves)


def test_an_absence_runs_from_the_players_own_last_move():
    first, second, third = GAME.deals[:3]
    # They left with the discard of their second turn still to make.
    deals = [covered_after(first, 3), covered_after(second, 0), covered_after(third, 0)]
    absence = absence_of(STANDARD, deals, 4, 0)
    assert absence.turns == turns_in(first) - 1 + turns_in(second) + 1
    results = [deal.positions(STANDARD)[-1].result for deal in (first, second)]
    assert [(s.deal, s.result.points) for s in absence.showdowns] == [
        (1, results[0].points),
        (2, results[1].points),
    ]
    back = absence_of(STANDARD, [*deals[:2], covered_after(third, 200)], 4, 0)
    assert (back.turns, back.showdowns) == (0, [])


def test_a_highlight_is_the_players_own_and_stands_out():
    def decision(move, loss, other, mark="", seat=0):
        return Decision(1, seat, 0, move, "", loss, "best", "", mark, 0, {move: loss, "x": other})

    def shown(has_won, *decisions):
        found = highlight_of(GAME, [DealReview(1, list(decisions), [])], 0, has_won)
        return found and (found.kind, found.move, found.points)

    not_theirs = [
        decision("discard AS", 0, 30, "hint"),
        decision("discard 2S", 0, 30, "stand-in"),
        decision("discard 3S", 30, 0, "stand-in"),
        decision("discard 4S", 30, 0, seat=1),
    ]
    good, bad = decision("take", 0, 5), decision("draw", 3, 0)
    assert shown(True, *not_theirs, good, bad) == ("best", "take", 5)
    assert shown(False, *not_theirs, good, bad) == ("costliest", "draw", 3)
    assert shown(False, good) == ("best", "take", 5)
    assert shown(True, *not_theirs, decision("take", 0, 1.9)) is None


async def test_a_record_and_a_streak_are_against_one_rival(here, friends):
    north, south = friends
    west = await here.player("South")
    for winner, loser in [(south, north), (north, south), (west, north), (north, south)]:
        table = await here.finished(winner, loser)
    recaps = here.site.recaps
    assert (await recaps.summary(table, north)).rivalry == Rivalry(won=2, lost=1, streak=2)
    assert (await recaps.summary(table, south)).rivalry == Rivalry(won=1, lost=2, streak=-2)
    with pytest.raises(RefusedError, match="no seat"):
        await recaps.summary(table, west)
    with pytest.raises(RefusedError, match="hasn't finished"):
        await recaps.highlight(await here.begun(north, south), north)
    await here.site.deletion.delete(south)
    assert (await recaps.summary(table, north)).rivalry is None


@pytest.mark.parametrize("is_opening", [True, False])
def test_the_pauses_of_a_fast_turn_come_to_well_under_half_a_second(is_opening):
    def turn(speed, seed):
        chance = Random(seed)
        return 0.8 * (pause_for(speed, is_opening, chance) + pause_for(speed, False, chance))

    for seed in range(100):
        assert turn("fast", seed) < 0.4 < turn("normal", seed) < turn("relaxed", seed)


async def test_a_tie_is_counted_and_ends_a_streak(here, friends):
    north, south = friends
    for _ in range(2):
        await here.finished(north, south)
    table = await here.site.seating.host(north, None, read_rules("standard deals=1"), Terms())
    await here.site.seating.join(table.id, south)
    (room, _), _ = [await here.sit(table.id, seat) for seat in (0, 1)]
    # Nobody knocks, so the deal is dead.
    while (seat := room.table.turn) is not None:
        step = room.table.step
        move = Play(seat, str(step), step, room.table.game.deal.legal()[0])
        await here.site.attendance.play(room, move, lambda: None)
    summary = await here.site.recaps.summary(table.id, north)
    assert summary.rivalry == Rivalry(won=2, lost=0, streak=0, tied=1)
    latest = await here.finished(north, south)
    assert (await here.site.recaps.summary(latest, north)).rivalry.streak == 1
