import pytest

from tests.table.scripted import ScriptedTable
from undercut.rules.settings import make_rules
from undercut.table.commands import Cancel, Expire, Forget, Say
from undercut.table.endings import due_at
from undercut.table.events import DealEnded, GameEnded
from undercut.table.refusal import RefusedError


def play_out(table):
    while table.table.phase != "over":
        table.play_to_showdown()
        for seat in (0, 1) if table.table.phase == "showdown" else ():
            table.play(seat, "next")


def abandon(table):
    for seat in (0, 1):
        table.leave(seat)
    table.now = due_at(table.table)
    table.do(Expire(frozenset()))


@pytest.mark.parametrize(
    ("present", "end_it", "reason", "deals"),
    [
        ((0, 1), lambda table: table.play(0, "resign"), "resigned", 1),
        ((0, 1), lambda table: table.do(Forget("north")), "resigned", 1),
        ((0, 1), abandon, "expired", 0),
        ((0,), abandon, "expired", 0),
        ((0,), lambda table: table.do(Cancel()), "cancelled", 0),
        ((0,), lambda table: table.play(0, "resign"), "cancelled", 0),
        ((0,), lambda table: table.do(Forget("north")), "cancelled", 0),
    ],
)
def test_every_way_out_ends_the_game_once_and_says_why(present, end_it, reason, deals):
    table = ScriptedTable(present=present)
    assert table.view(1)["ending"] is None
    end_it(table)
    table.now += 10**9
    for command in (Expire(frozenset()), Forget("south"), Say(0, "good_game")):
        table.do(command)
    (event,), view = table.happened(GameEnded), table.view(1)
    winner = 1 if reason == "resigned" else None
    assert (event.ending.reason, event.ending.winner) == (reason, winner)
    assert (view["phase"], view["ending"], view["winner"]) == ("over", reason, winner)
    assert (len(table.happened(DealEnded)), due_at(table.table)) == (deals, None)


def test_a_match_ends_with_its_final_scores_bonuses_included():
    table = ScriptedTable(make_rules("traditional", {"target": 60}))
    play_out(table)
    (event,), view = table.happened(GameEnded), table.view(0)
    sheet = [sum(line["points"] for line in view["sheet"] if line["seat"] == s) for s in (0, 1)]
    assert (view["ending"], [*event.ending.scores], view["scores"]) == ("score", sheet, sheet)
    assert sheet[event.ending.winner] >= 160
    assert [event.number for event in table.happened(DealEnded)] == [*range(1, view["deal"] + 1)]


def test_cancelling_after_the_first_deal_changes_nothing():
    table = ScriptedTable()
    with pytest.raises(RefusedError, match="has begun"):
        table.do(Cancel())
    assert table.view(0)["phase"] == "draw"


def test_a_table_expires_only_when_it_is_due_and_nobody_alive_is_there():
    table = ScriptedTable()
    table.do(Expire(frozenset({"node0", "node1"})))
    table.now = due_at(table.table)
    table.do(Expire(frozenset({"node0"})))
    assert (table.table.ending, due_at(table.table) > table.now) == (None, True)
    table.now = due_at(table.table)
    table.do(Expire(frozenset({"node0", "node1"})))
    assert table.table.ending.reason == "expired"


def test_a_new_era_draws_a_fresh_secret_once_and_drops_randomness_for_the_old_one():
    table = ScriptedTable()
    table.play_to_showdown()
    table.table = table.table.with_seat(0, entropy="abc")
    before = table.view(0)["proof"]
    table.era += 1
    table.play(0, "next")
    promised = table.view(0)["proof"]["next_commitment"]
    table.play(1, "next")
    assert before["next_commitment"] != promised == table.view(0)["proof"]["commitment"]
    assert table.table.game.record.entropy == ("", "")
