import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.positions import deal_with, play, random_positions, with_unseen_shuffled
from undercut.rules.deal import DEAD, Result
from undercut.rules.errors import IllegalError
from undercut.rules.match import start_match
from undercut.rules.moves import DISCARDS, DRAW, TAKE
from undercut.rules.settings import STANDARD, make_rules

READY = "AS 2S 3S 4H 4D 4C 7C 8C 9C 2D"


def knocks(deal):
    return {str(move.card) for move in deal.legal() if move.verb == "knock"}


def draw_and_throw_back(deal):
    deal = deal.play(deal.turn, DRAW)
    return deal.play(deal.turn, DISCARDS[deal.log[-1].card])


def test_the_non_dealer_moves_first_from_a_stock_of_31():
    deal = deal_with(dealer=0)
    assert (deal.turn, deal.stock, deal.legal()) == (1, 31, (DRAW, TAKE))


def test_the_knocks_are_exactly_those_within_the_limit():
    assert knocks(play(deal_with(first=READY, stock="KH"), "draw")) == {"KH", "2D"}


def test_gin_is_had_from_either_end_of_a_run_but_not_its_middle():
    deal = play(deal_with(first="AS 2S 3S 4S 5S 7H 7D 7C JD QD", stock="KD"), "draw")
    assert {play(deal, f"knock {card}").result.kind for card in ("AS", "5S")} == {"gin"}
    with pytest.raises(IllegalError, match="leaves 12"):
        play(deal, "knock 3S")


@pytest.mark.parametrize("verb", ["discard", "knock"])
def test_a_taken_card_cannot_go_back_that_turn(verb):
    with pytest.raises(IllegalError, match="just taken"):
        play(deal_with(first=READY, upcard="KH"), "take", f"{verb} KH")


def test_whoever_draws_the_third_last_card_may_knock_or_else_the_deal_dies():
    deal = deal_with(first=READY)
    while deal.stock > 3:
        deal = draw_and_throw_back(deal)
    assert draw_and_throw_back(deal).result == DEAD
    deal = play(deal, "draw")
    assert play(deal, f"knock {deal.log[-1].card}").result.knocker == 0


def test_trading_discards_dies_after_100_turns():
    deal = deal_with()
    while not deal.result:
        deal = play(deal, "take")
        deal = deal.play(deal.turn, deal.legal()[0])
    assert (deal.result, deal.turns_played, deal.stock) == (DEAD, 100, 31)


def test_an_undercut_wins_the_match_for_the_defender():
    deal = deal_with(
        first="AS 2S 3S 4H 4D 4C 7C 8C 9C 8D", second="JH QH KH TS JS QS 5H 6H 7H 7D", stock="KD"
    )
    match = (
        start_match(STANDARD, 1)
        ._replace(scores=(60, 90))
        .after(play(deal, "draw", "knock KD").result)
    )
    assert (match.winner, match.scores) == (1, (60, 116))


def test_the_dealer_alternates_only_after_a_scored_deal():
    match = start_match(STANDARD, 0)
    assert match.after(DEAD).dealer == 0
    assert match.after(Result("knock", 0, 0, 5)).dealer == 1


def test_one_deal_is_decided_by_the_first_that_scores():
    match = start_match(make_rules(length="deal"), 0).after(DEAD)
    assert match.winner is None
    assert match.after(Result("knock", 1, 1, 3)).winner == 1


@given(st.integers(0, 10**6))
def test_a_view_does_not_depend_on_unseen_cards(seed):
    chance = random.Random(seed)
    deal, seat = chance.choice(list(random_positions(seed))), chance.randrange(2)
    assert with_unseen_shuffled(deal, seat, chance).view(seat, (0, 0)) == deal.view(seat, (0, 0))
