import pytest

from tests.table.scripted import GRACE, ScriptedTable
from undercut.rules.settings import make_rules
from undercut.table.commands import Cancel, Context, Expire, Forget, Settle, Withdraw
from undercut.table.presence import seat_for_bot
from undercut.table.refusal import RefusedError
from undercut.table.terms import Fixture
from undercut.table.tournament import COME_WITHIN, SLOW_STALLED_AFTER, STALLED_AFTER, opened


def called(*present, **options):
    rules, fixture = make_rules(settings={"deals": 3}), Fixture("night", 1)
    game = ScriptedTable(rules, present=(), origin="tournament", fixture=fixture, **options)
    game.table = opened(game.table, Context(game.now, GRACE, lambda: "0" * 64, 0), game.events)
    for seat in present:
        game.arrive(seat)
    return game


def sweep_for(game, seconds, dead=()):
    """As the nodes would: whenever its due time comes."""
    until = game.now + seconds
    while not game.table.ending and game.table.expires_at <= until:
        assert game.table.expires_at > game.now
        game.now = game.table.expires_at
        game.do(Expire(frozenset(dead)))
    game.now = until


def ending_of(game):
    ending = game.table.ending
    return ending and (ending.reason, ending.winner)


@pytest.mark.parametrize("pace", ["live", "slow"])
def test_it_cant_be_cancelled(pace):
    with pytest.raises(RefusedError, match="can't be cancelled"):
        called(pace=pace).do(Cancel())


@pytest.mark.parametrize(("present", "ending"), [((1,), ("forfeit", 1)), ((), ("aborted", None))])
def test_whoever_hasnt_come_in_five_minutes_forfeits(present, ending):
    game = called(*present)
    sweep_for(game, COME_WITHIN - 1)
    assert ending_of(game) is None
    sweep_for(game, 1)
    assert ending_of(game) == ending


def test_someone_who_came_in_time_has_come_though_their_phone_dozes_off():
    stood_up, joined = called(0), called(0)
    for game in (stood_up, joined):
        game.leave(0)
    sweep_for(stood_up, COME_WITHIN)
    joined.arrive(1)
    assert (ending_of(stood_up), joined.table.phase) == (("forfeit", 0), "draw")


def test_nobody_forfeits_just_after_an_outage():
    game = called(0)
    game.up_since = game.now + COME_WITHIN - 1
    sweep_for(game, COME_WITHIN + 30)
    game.arrive(1)
    assert game.table.phase == "draw"


def test_when_both_phones_die_whoever_left_first_forfeits():
    game = called(0, 1)
    game.leave(1)
    sweep_for(game, 200)
    game.leave(0)
    sweep_for(game, STALLED_AFTER - 1)
    assert ending_of(game) is None
    sweep_for(game, 1)
    assert ending_of(game) == ("forfeit", 0)


def test_a_dead_nodes_players_dont_hold_the_round_up():
    game = called(0, 1)
    sweep_for(game, 2 * STALLED_AFTER, dead=["node0", "node1"])
    assert ending_of(game) == ("aborted", None)


def test_someone_who_leaves_a_bot_forfeits():
    game = called(0, level="casual")
    game.leave(0)
    sweep_for(game, STALLED_AFTER)
    assert ending_of(game) == ("forfeit", 1)


def test_with_no_clock_a_stand_in_takes_over_from_someone_who_never_moves():
    game = called(0, 1)
    sweep_for(game, STALLED_AFTER)
    assert (ending_of(game), seat_for_bot(game.table)) == (None, 0)


def test_a_showdown_that_nobody_leaves_is_dealt_past():
    game = called(0, 1, clock=60)
    game.play_to_showdown()
    sweep_for(game, STALLED_AFTER + 60)
    assert (game.table.game.deal_number, game.table.phase) == (2, "draw")


def test_a_slow_game_is_dealt_at_once_and_forfeited_four_days_after_its_last_move():
    game = called(pace="slow")
    sweep_for(game, SLOW_STALLED_AFTER - 1)
    for _ in range(2):
        game.play(0, game.view(0)["legal"][0])
    sweep_for(game, SLOW_STALLED_AFTER - 1)
    assert ending_of(game) is None
    sweep_for(game, 1)
    assert ending_of(game) == ("forfeit", 0)


@pytest.mark.parametrize("present", [(), (0, 1)])
@pytest.mark.parametrize(
    ("command", "ending"),
    [
        (Withdraw(0), ("resigned", 1)),
        (Forget("south"), ("resigned", 0)),
        (Settle(0), ("forfeit", 0)),
        (Settle(None), ("aborted", None)),
    ],
)
def test_leaving_or_settling_ends_it_once_before_or_after_the_deal(present, command, ending):
    game = called(*present)
    for each in (command, command, Settle(1)):
        game.do(each)
    assert ending_of(game) == ending
