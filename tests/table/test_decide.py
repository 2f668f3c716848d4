import random

import pytest
from msgspec.structs import replace

from tests.positions import random_positions, with_unseen_shuffled
from tests.table.scripted import GRACE, ScriptedTable
from undercut.bots.levels import choose_move
from undercut.rules.moves import DRAW
from undercut.table.commands import BotPlay, CallStandIn, SyncPresence
from undercut.table.events import DealEnded
from undercut.table.game import Game
from undercut.table.presence import next_deadline, seat_for_bot
from undercut.table.refusal import RefusedError


def test_the_first_deal_waits_until_both_are_there_at_once():
    table = ScriptedTable(present=(0,))
    table.leave(0)
    table.arrive(1)
    table.wait(600)
    assert table.view(1)["phase"] == "waiting"
    assert not table.view(1)["seats"][0]["covered"]
    table.arrive(0)
    assert (table.view(0)["phase"], table.view(0)["log"]) == ("draw", [])


def test_a_dropped_seat_is_counted_down_then_covered_without_moving_the_step():
    table = ScriptedTable()
    step = table.table.step
    table.leave(0)
    table.wait(GRACE - 1)
    assert table.view(1)["seats"][0]["cover_in"] == 1
    assert seat_for_bot(table.table) is None
    table.wait(1)
    assert table.view(1)["seats"][0]["covered"]
    assert (seat_for_bot(table.table), table.table.step) == (0, step)


def test_returning_between_the_stand_ins_draw_and_discard_gives_the_discard_back():
    table = ScriptedTable()
    table.leave(0)
    table.wait(GRACE)
    table.do(BotPlay(0, table.table.step, DRAW))
    planned = BotPlay(0, table.table.step, table.table.game.deal.legal()[0])
    table.arrive(0)
    with pytest.raises(RefusedError, match="no longer needed"):
        table.do(planned)
    table.play(0)
    first, second = table.table.game.record.moves
    assert first == "0 draw (stand-in)"
    assert "stand-in" not in second


def test_with_nobody_present_the_table_waits_and_the_countdown_starts_afresh():
    table = ScriptedTable()
    table.leave(0)
    table.wait(GRACE)
    table.leave(1)
    assert seat_for_bot(table.table) is None
    assert next_deadline(table.table, GRACE) is None
    table.wait(3600)
    table.arrive(0)
    assert table.view(0)["seats"][1]["cover_in"] == GRACE


def test_our_downtime_is_not_counted_against_an_absent_player():
    table = ScriptedTable()
    table.leave(0)
    table.wait(60, steady_since=table.now + 60)
    assert table.view(1)["seats"][0]["cover_in"] == GRACE


def test_a_dead_nodes_connections_are_cleared():
    table = ScriptedTable()
    table.do(SyncPresence("node1", frozenset({1}), frozenset({"node0"})))
    assert [seat["connected"] for seat in table.view(1)["seats"]] == [False, True]


def test_a_showdown_lasts_until_each_person_present_has_left_it():
    table = ScriptedTable()
    table.play_to_showdown()
    step = table.table.step
    table.play(0, "next")
    assert (table.view(0)["legal"], table.view(1)["legal"], table.table.step) == (
        [],
        ["next"],
        step,
    )
    table.leave(1)
    table.wait(1)
    table.arrive(1)
    assert table.view(1)["legal"] == ["next"]
    table.leave(1)
    table.wait(next_deadline(table.table, GRACE) - table.now)
    assert not table.view(0)["seats"][1]["covered"]
    assert (table.table.phase, table.table.step) == ("draw", step + 1)
    assert len(table.happened(DealEnded)) == 1


def test_a_dead_deal_shows_as_dead_and_the_bot_plays_the_redeal():
    table = ScriptedTable(level="casual")
    while (seat := table.table.turn) is not None:
        view = table.view(seat)
        table.play(seat, "draw" if view["phase"] == "draw" else f"discard {view['log'][-1][-2:]}")
    result = table.view(0)["result"]
    assert (result["kind"], result["knocker"], result["points"]) == ("dead", None, 0)
    table.play(0, "next")
    assert table.view(0)["dealer"] == 1
    table.play(0, "draw")
    table.play(0, table.view(0)["legal"][0])
    move = choose_move("casual", table.table.game.deal.view(1, (0, 0)), 0)
    table.do(BotPlay(1, table.table.step, move))
    assert table.table.phase == "discard"


def test_resigning_ends_the_game_and_logs_the_deal():
    table = ScriptedTable()
    table.play(1, "resign")
    view = table.view(0)
    assert (view["phase"], view["winner"], view["turn"], view["legal"]) == ("over", 0, None, [])
    assert len(table.happened(DealEnded)) == 1


@pytest.mark.parametrize("seed", range(5))
def test_frames_do_not_depend_on_unseen_cards(seed):
    table, chance = ScriptedTable(), random.Random(seed)

    def frame(deal, seat):
        game = table.table.game
        table.table = replace(table.table, game=Game(game.match, game.record, deal))
        return table.view(seat)

    for deal in random_positions(seed):
        for seat in (0, 1):
            assert frame(deal, seat) == frame(with_unseen_shuffled(deal, seat, chance), seat)


def test_when_the_clock_runs_out_a_stand_in_plays_until_the_player_acts():
    table = ScriptedTable(clock=30)
    table.wait(20)
    table.play(0, "draw")
    assert next_deadline(table.table, GRACE) == table.now + 10
    table.wait(10)
    assert seat_for_bot(table.table) == 0
    table.play(0)
    assert not table.view(0)["seats"][0]["covered"]


def test_bots_do_not_play_on_when_both_clocks_have_run_out():
    table = ScriptedTable(clock=30)
    table.wait(30)
    for _ in range(2):
        table.do(BotPlay(0, table.table.step, table.table.game.deal.legal()[0]))
    table.wait(30)
    assert seat_for_bot(table.table) is None


def test_a_player_kept_waiting_two_minutes_can_call_the_stand_in():
    table = ScriptedTable()
    table.wait(119)
    with pytest.raises(RefusedError, match="two minutes"):
        table.do(CallStandIn(1))
    table.wait(1)
    with pytest.raises(RefusedError):
        table.do(CallStandIn(0))
    table.do(CallStandIn(1))
    assert seat_for_bot(table.table) == 0


def test_a_showdown_that_is_never_dismissed_cannot_hold_the_match_up():
    table = ScriptedTable()
    table.play_to_showdown()
    table.play(0, "next")
    table.wait(120)
    table.do(CallStandIn(0))
    assert table.view(0)["deal"] == 2
