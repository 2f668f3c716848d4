import pickle
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.bots.leaks import assert_blind_to_unseen_cards
from tests.positions import deal_with, play
from tests.rigging import ONE_FROM_GIN
from tests.rules.strategies import any_rules
from undercut.bots.levels import LEVELS, choose_move
from undercut.bots.network_player import list_candidates, network_scores, weights_at
from undercut.bots.weight_files import EXPERT, load_weights
from undercut.rules.cards import DECK
from undercut.rules.deal import start_deal
from undercut.rules.settings import PRESETS, make_rules

every_level = pytest.mark.parametrize("level", LEVELS)


def move_of(level, deal, scores=(0, 0)):
    return str(choose_move(level, deal.view(deal.turn, scores), 1))


@every_level
def test_shuffling_the_unseen_cards_never_changes_a_move(level):
    for seed, rules in enumerate(PRESETS.values()):
        moves = assert_blind_to_unseen_cards(lambda view: choose_move(level, view, 1), seed, rules)
        assert all(move in view.legal for view, move in moves)


def test_a_bot_that_peeks_would_be_caught():
    def peek(view):
        drawn = [a.card for a in view.log if a.verb == "draw" and a.card and a.seat != view.seat]
        return view.legal[sum(card.rank for card in drawn) % len(view.legal)]

    with pytest.raises(AssertionError, match="peeks"):
        assert_blind_to_unseen_cards(peek, 0, PRESETS["standard"])


@every_level
@settings(max_examples=40)
@given(any_rules, st.integers(0, 2**32))
def test_any_settings_are_played_legally_and_without_stalling(level, rules, seed):
    deal = start_deal(rules, random.Random(seed).sample(DECK, 52), 0)
    while not deal.result:
        deal = play(deal, move_of(level, deal))
    assert deal.turns_played < 100


@every_level
def test_no_level_misses_gin_or_big_gin(level):
    deal = deal_with(**ONE_FROM_GIN | {"upcard": "TC", "stock": "KH"})
    assert move_of(level, deal) == "take"
    assert move_of(level, play(deal, "take")) == "knock 2D"
    cards = {"first": "AS 2S 3S 4H 4D 4C 7C 8C 9C TC", "upcard": "JC"}
    assert move_of(level, play(deal_with(PRESETS["traditional"], **cards), "take")) == "knock"


def test_the_expert_waits_for_gin_in_a_match_but_knocks_when_any_score_wins():
    cards = {
        "first": "2S 3S 4S 5H 6H 7H 7C 8C 9C AD",
        "stock": "KS QH QC KD JD JH KH",
        "upcard": "KC",
    }

    def after_three_turns(rules):
        deal = deal_with(rules, **cards)
        for card in cards["stock"].split()[:-1]:
            deal = play(deal, "draw", f"discard {card}")
        return play(deal, "draw")

    assert move_of("expert", after_three_turns(make_rules())) == "discard KH"
    assert move_of("expert", after_three_turns(make_rules()), (99, 90)) == "knock KH"
    assert move_of("expert", after_three_turns(make_rules(length="deal"))) == "knock KH"


def test_weights_are_small_and_run_no_code(tmp_path):
    assert sum(file.stat().st_size for file in EXPERT.parent.iterdir()) < 5_000_000
    (tmp_path / "pickle.npz").write_bytes(pickle.dumps([1]))
    np.savez(tmp_path / "objects.npz", np.array([{}], object))
    np.savez(tmp_path / "shapes.npz", *[np.zeros((2, 2))] * 14)
    for file in tmp_path.iterdir():
        with pytest.raises(ValueError, match="doesn't hold weights"):
            load_weights(file)


def test_the_expert_averages_two_networks_that_broadly_agree():
    view = play(deal_with(), "draw").view(0, (0, 0))
    pair = weights_at(EXPERT)
    first, second, both = (
        network_scores(weights, list_candidates(weights, view, also=view.hand))
        for weights in (pair._replace(second=None), pair.second, pair)
    )
    assert 0.8 < np.corrcoef(first, second)[0, 1] < 1
    assert both == pytest.approx((first + second) / 2)
