from msgspec.structs import replace

from tests.table.scripted import ScriptedTable
from undercut.rules.settings import read_rules
from undercut.rules.shuffle import commitment_to
from undercut.table.commands import Context
from undercut.table.playing import with_fresh_secret
from undercut.table.terms import Shuffle

SHUFFLES = (Shuffle("a1", ("c0ffee", "")), Shuffle("b2"))


def next_deal(game):
    game.play_to_showdown()
    for seat in (0, 1):
        game.table = game.table.with_seat(seat, entropy="ab")
        game.play(seat, "next")


def test_players_add_nothing_to_a_shared_deck_and_later_deals_are_their_own():
    game = ScriptedTable(read_rules("standard deals=3"), present=(), shuffles=SHUFFLES)
    game.table = replace(game.table, next_secret="a1").with_seat(1, entropy="ab")
    game.arrive(0), game.arrive(1)
    for shuffle in SHUFFLES:
        record = game.table.game.record
        assert (record.secret, record.entropy) == (shuffle.secret, shuffle.entropy)
        promised = game.view(0)["proof"]["next_commitment"]
        next_deal(game)
        assert commitment_to(game.table.game.record.secret) == promised
    assert game.table.game.record.entropy == ("ab", "ab")


def test_a_restore_leaves_a_shared_deck_as_everyone_else_has_it():
    table = ScriptedTable(shuffles=SHUFFLES).table
    assert with_fresh_secret(table, Context(0, 15, lambda: "new", 7)).next_secret == "b2"


def test_a_tie_finishes_the_table_with_no_winner():
    game = ScriptedTable(read_rules("straight deals=1"))
    while (seat := game.table.turn) is not None:
        game.play(seat, game.view(seat)["legal"][0])
    view = game.view(0)
    assert (view["phase"], view["ending"], view["winner"]) == ("over", "score", None)
    assert (view["target"], view["settings"]["deals"], game.table.status) == (None, 1, "finished")
