"""Leaving never saves a rating, stalling traps nobody, and our downtime forfeits nobody."""

import pytest
from msgspec.structs import replace

from tests.table.scripted import GRACE, ScriptedTable
from undercut.site.ratings.verdict import verdict_for
from undercut.table.commands import BotPlay, ClaimWin, CountWatchers, Expire, SyncPresence
from undercut.table.rated import CLAIM_AFTER, COME_WITHIN, DESERTED_AFTER, TURN
from undercut.table.refusal import RefusedError


class RatedTable(ScriptedTable):
    def __init__(self, turns=2, present=(0, 1)):
        super().__init__(present=present, origin="queue", clock=TURN, hints=False)
        self.take_turns(turns)

    def take_turns(self, count):
        """Nobody knocks. A stand-in moves for a covered seat."""
        for _ in range(2 * count):
            seat, move = self.table.turn, self.table.game.deal.legal()[0]
            if self.table.seats[seat].cover:
                self.do(BotPlay(seat, self.table.step, move))
            else:
                self.play(seat, move.text)

    def drop(self, seat):
        self.leave(seat)
        self.wait(GRACE)

    def sweep(self, seconds, dead=()):
        self.now += seconds
        self.do(Expire(frozenset(dead)))

    @property
    def outcome(self):
        ending = self.table.ending
        return ending and (ending.reason, ending.winner, ending.abandoned)

    @property
    def unrated(self):
        return [verdict_for(self.table, seat, None).unrated for seat in (0, 1)]


def test_a_player_who_never_comes_aborts_the_game():
    game = RatedTable(0, present=(0,))
    game.table = replace(game.table, expires_at=game.now + COME_WITHIN)
    game.sweep(COME_WITHIN - 1)
    assert game.outcome is None
    game.sweep(1)
    assert (game.outcome, game.unrated) == (("aborted", None, 1), ["not_played"] * 2)


@pytest.mark.parametrize("turns", [0, 1])
def test_a_player_who_never_moves_aborts_the_game(turns):
    game = RatedTable(turns)
    game.wait(TURN)
    assert (game.outcome, game.unrated) == (("aborted", None, turns), ["not_played"] * 2)


def test_resigning_counts_only_once_both_have_moved():
    early, late = RatedTable(1), RatedTable(2)
    for game in (early, late):
        game.play(0, "resign")
    assert (early.outcome, late.outcome) == (("aborted", None, 0), ("resigned", 1, None))
    assert late.unrated == [None, None]


def test_two_minutes_of_cover_in_all_can_be_claimed():
    game = RatedTable()
    game.drop(1)
    game.now += CLAIM_AFTER - 20
    game.arrive(1)
    game.take_turns(2)
    game.drop(1)
    game.now += 19
    assert game.view(0)["seats"][1]["covered_for"] == CLAIM_AFTER - 1
    with pytest.raises(RefusedError, match="two minutes"):
        game.do(ClaimWin(0))
    game.now += 1
    with pytest.raises(RefusedError, match="two minutes"):
        game.do(ClaimWin(1))
    game.do(ClaimWin(0))
    game.do(ClaimWin(0))
    assert (game.outcome, game.unrated) == (("forfeit", 0, 1), [None, None])
    assert verdict_for(game.table, 1, None).has_abandoned


def test_a_player_who_stays_and_stalls_can_be_claimed_against():
    game = RatedTable()
    game.wait(TURN)
    game.now += CLAIM_AFTER
    game.do(ClaimWin(1))
    assert game.outcome == ("forfeit", 1, 0)


@pytest.mark.parametrize("first", [0, 1])
def test_of_two_who_leave_the_first_forfeits(first):
    game = RatedTable()
    game.leave(first)
    game.now += 5
    game.leave(1 - first)
    game.do(CountWatchers("node9", 3))
    game.sweep(DESERTED_AFTER - 1)
    assert game.outcome is None
    game.sweep(1)
    assert (game.outcome, game.unrated) == (("forfeit", 1 - first, first), [None, None])


@pytest.mark.parametrize(("own_turns", "unrated"), [(3, None), (2, "stand_in")])
def test_a_win_counts_unless_the_stand_in_made_over_a_quarter_of_it(own_turns, unrated):
    game = RatedTable(2 * own_turns)
    game.drop(0)
    game.take_turns(2)
    game.arrive(0)
    game.play(1, "resign")
    assert game.unrated == [unrated, unrated]


def test_a_loss_counts_however_much_of_it_was_the_stand_ins():
    game = RatedTable()
    game.drop(0)
    game.take_turns(10)
    game.play(0, "resign")
    assert game.unrated == [None, None]


def test_time_while_the_site_was_down_counts_towards_no_claim():
    game = RatedTable()
    game.drop(1)
    game.up_since = game.now = game.now + 10 * CLAIM_AFTER
    with pytest.raises(RefusedError, match="two minutes"):
        game.do(ClaimWin(0))


def test_a_player_whose_node_died_never_forfeits():
    game = RatedTable()
    game.do(SyncPresence("node0", None, frozenset(["node1"])))
    game.wait(GRACE)
    game.now += CLAIM_AFTER
    game.do(ClaimWin(0))
    assert game.outcome == ("aborted", None, None)


def test_a_player_who_came_back_from_an_outage_answers_for_leaving_again():
    game = RatedTable()
    game.do(SyncPresence("node0", None, frozenset(["node1"])))
    game.now += 5
    game.arrive(1)
    game.drop(1)
    game.now += CLAIM_AFTER
    game.do(ClaimWin(0))
    assert game.outcome == ("forfeit", 0, 1)


def test_a_game_that_nobody_returns_to_after_a_crash_is_only_called_off():
    game = RatedTable()
    game.sweep(3 * 60, dead=["node0", "node1"])
    game.sweep(DESERTED_AFTER)
    assert game.outcome == ("aborted", None, None)
