import random

import numpy as np
import pytest

from tests.positions import deal_with, play, with_unseen_shuffled
from undercut.bots import endgame
from undercut.bots.network_player import (
    final_scores,
    list_candidates,
    network_scores,
    weights_at,
)
from undercut.bots.weight_files import EXPERT
from undercut.rules.cards import DECK
from undercut.rules.deal import start_deal
from undercut.rules.settings import PRESETS


def with_stock_down_to(deal, stock):
    """Both players throw back what they draw."""
    while deal.stock > stock:
        deal = play(deal, "pass" if deal.phase == "offer" else "draw")
        if deal.phase == "discard":
            deal = play(deal, f"discard {deal.log[-1].card}")
    return deal


def scores_in(view):
    """The network's own, and the expert's."""
    weights = weights_at(EXPERT)
    candidates = list_candidates(weights, view)
    return network_scores(weights, candidates).tolist(), final_scores(
        weights, candidates, view
    ).tolist()


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_playouts_change_late_scores_and_see_no_hidden_card(rules):
    chance, changed = random.Random(0), 0
    for stock in range(3, endgame.STOCK + 2):
        deal = with_stock_down_to(start_deal(rules, chance.sample(DECK, 52), 0), stock)
        for position in (deal, play(deal, "draw"), play(deal, "take")):
            seat = position.turn
            other = with_unseen_shuffled(position, seat, chance)
            network, expert = scores_in(position.view(seat, (0, 0)))
            assert scores_in(other.view(seat, (0, 0))) == (network, expert)
            assert position.stock <= endgame.STOCK or network == expert
            changed += network != expert
    assert changed


def test_playouts_prefer_a_safe_last_knock_to_a_dead_deal():
    deal = deal_with(first="2S 3S 4S 5H 6H 7H 7C 8C 9C AD")
    view = play(with_stock_down_to(deal, 3), "draw").view(0, (0, 0))
    weights = weights_at(EXPERT)
    candidates = list_candidates(weights, view)
    knock, discard = candidates.moves[:2]
    assert (knock.verb, discard.verb) == ("knock", "discard")
    misjudged = np.array([-0.01, 0], np.float32)
    scores = endgame.rescore(weights, view, candidates.options[:2], misjudged, candidates.beliefs)
    assert scores[0] > scores[1]


@pytest.mark.parametrize("stock", [-1, 0, 5])
def test_a_view_that_fits_no_deal_is_left_to_the_network(stock):
    view = play(deal_with(), "draw").view(0, (0, 0))._replace(stock=stock)
    weights = weights_at(EXPERT)
    candidates = list_candidates(weights, view)
    level = np.zeros(len(candidates.moves), np.float32)
    assert len(level) > 1
    assert not endgame.rescore(weights, view, candidates.options, level, candidates.beliefs).any()
