import pytest

from tests.table.scripted import GRACE, ScriptedTable
from undercut.protocol.moves import read_move
from undercut.rules.settings import make_rules
from undercut.table.commands import (
    CallStandIn,
    ClaimWin,
    Join,
    Play,
    SlowDown,
    SyncPresence,
)
from undercut.table.events import BotLeftToMove, TurnPassed
from undercut.table.presence import SLOW_CALL_AFTER, next_deadline, seat_for_bot
from undercut.table.refusal import RefusedError

LONG = make_rules(settings={"target": 500})


def slow_table(**options):
    return ScriptedTable(LONG, present=(0,), pace="slow", **options)


def take_turn(game, seat):
    for _ in range(2):
        game.play(seat, game.view(seat)["legal"][0])


def test_the_deal_starts_when_both_seats_are_taken_with_nobody_there():
    game = ScriptedTable(present=(), pace="slow")
    game.table = game.table.with_seat(1, player=None, name="")
    game.arrive(0)
    game.leave(0)
    assert game.table.phase == "waiting"
    game.do(Join("south", "South"))
    assert (game.table.turn, game.table.attended, game.happened(TurnPassed)) == (0, False, [])


def test_being_away_brings_no_stand_in_and_no_deadline():
    game = slow_table()
    take_turn(game, 0)
    game.wait(SLOW_CALL_AFTER * 2)
    assert (next_deadline(game.table, GRACE), seat_for_bot(game.table)) == (None, None)
    assert game.happened(TurnPassed) == [TurnPassed(1)]


def test_the_next_deal_starts_in_the_commit_that_shows_the_showdown():
    game = slow_table()
    while game.table.game.deal_number == 1:
        game.play(game.table.turn)
    assert game.table.turn is not None
    game.table = game.showdown
    assert game.view(0)["result"] and game.view(0)["legal"] == []


def test_a_move_carries_randomness_for_the_next_deal():
    game = slow_table()
    game.do(Play(0, "first", 1, read_move("draw"), "abc123"))
    while game.table.game.deal_number == 1:
        game.play(game.table.turn)
    assert game.table.game.record.entropy == ("abc123", "")


@pytest.mark.parametrize("command", [ClaimWin(0), CallStandIn(0)])
def test_three_days_without_a_move_are_needed_and_only_a_move_restarts_them(command):
    game = slow_table()
    take_turn(game, 0)
    game.leave(0)
    game.wait(SLOW_CALL_AFTER - 1)
    game.play(1, "draw")
    game.wait(SLOW_CALL_AFTER - 1)
    game.arrive(1)
    game.do(SyncPresence("node0", None, frozenset(["node1"])))
    game.arrive(0)
    with pytest.raises(RefusedError, match="three days"):
        game.do(command)
    game.wait(1)
    with pytest.raises(RefusedError, match="three days"):
        game.do(command._replace(seat=1))
    game.do(command)
    if isinstance(command, ClaimWin):
        assert (game.view(0)["ending"], game.table.winner) == ("forfeit", 0)
        assert [seat.unseen for seat in game.table.seats] == [None, "end"]
    else:
        assert seat_for_bot(game.table) == 1
    game.arrive(1)
    assert (game.table.seats[1].unseen, seat_for_bot(game.table)) == (None, None)


def test_a_bot_is_sent_for_when_its_rival_leaves_on_its_turn():
    game = slow_table(level="casual")
    take_turn(game, 0)
    assert not game.happened(BotLeftToMove)
    game.leave(0)
    assert (len(game.happened(BotLeftToMove)), seat_for_bot(game.table)) == (1, 1)


@pytest.mark.parametrize("away_for", [1, GRACE + 1])
def test_whoever_is_left_can_wait_instead_of_facing_the_stand_in(away_for):
    game = ScriptedTable(LONG, clock=30)
    take_turn(game, 0)
    with pytest.raises(RefusedError, match="is here"):
        game.do(SlowDown(0))
    game.leave(1)
    game.wait(away_for)
    game.do(SlowDown(0))
    game.do(SlowDown(0))
    game.wait(3600)
    view = game.view(0)
    assert (view["pace"], view["clock"], view["seats"][1]["covered"]) == ("slow", None, False)
    assert game.happened(TurnPassed) == [TurnPassed(1)]


@pytest.mark.parametrize("origin", ["queue", "tournament"])
def test_only_friends_can_slow_a_game_down(origin):
    game = ScriptedTable(origin=origin)
    game.leave(1)
    with pytest.raises(RefusedError, match="between friends"):
        game.do(SlowDown(0))
