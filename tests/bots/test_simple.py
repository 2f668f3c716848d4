import pytest

from tests.bots.leaks import assert_blind_to_unseen_cards
from tests.positions import deal_with, play
from undercut.bots.simple import choose
from undercut.rules.settings import PRESETS

HAND = "AS 2S 3S 7H 7D 4C 9D JC QH KD"


def moves_in(deal):
    return {str(choose(deal.view(deal.turn, (0, 0)), seed)) for seed in range(40)}


@pytest.mark.parametrize(
    ("upcard", "move"), [("7C", "take"), ("4S", "take"), ("AH", "draw"), ("KS", "draw")]
)
def test_it_takes_only_a_card_that_melds(upcard, move):
    assert moves_in(deal_with(first=HAND, upcard=upcard)) == {move}


def test_it_takes_for_a_meld_that_the_best_layout_would_not_use():
    assert moves_in(deal_with(first="7H 8H 9H 7D 8D 9D AS 3C JC KS", upcard="7C")) == {"take"}


def test_it_passes_an_offer_that_melds_nothing():
    assert moves_in(deal_with(PRESETS["tournament"], first=HAND, upcard="AH")) == {"pass"}


def test_it_picks_at_random_among_the_best_discards():
    deal = play(deal_with(first=HAND, upcard="7C"), "take")
    assert moves_in(deal) == {"discard JC", "discard QH", "discard KD"}


def test_it_keeps_the_card_just_taken():
    deal = play(deal_with(first="AS 2S 3S 7H 7D 4C 9D 5C 6H 8S", upcard="KD"), "take")
    assert moves_in(deal) == {"discard 9D"}


def test_it_never_repeats_a_swap_in_either_direction():
    deal = deal_with(first=HAND, second="2H", upcard="TS")
    deal = play(deal, "take", "discard KD", "take", "discard 2H", "draw")
    deal = play(deal, f"discard {deal.log[-1].card}", "take", "discard KD", "take")
    assert moves_in(deal) == {"discard JC", "discard QH"}


def test_it_knocks_at_once():
    deal = play(deal_with(first="AS 2S 3S 7H 7D 9C TC JC 9D KD", upcard="7C"), "take")
    assert moves_in(deal) == {"knock KD"}


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_its_move_is_legal_and_blind_to_unseen_cards(rules):
    moves = assert_blind_to_unseen_cards(lambda view: choose(view, 9), 2, rules)
    assert all(move in view.legal for view, move in moves)
