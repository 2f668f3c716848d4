"""The kernels are a second copy of the rules, and must agree with the first."""

import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.positions import random_positions
from tests.rules import brute_force
from tests.rules.strategies import crowded_cards
from undercut.bots.kernels import bits, memory
from undercut.bots.kernels import deadwood as fast
from undercut.bots.kernels.beliefs import DRAWN, HOLD
from undercut.bots.kernels.draws import one_draw
from undercut.bots.network_player import list_candidates, weights_at
from undercut.bots.view_to_memory import memory_of
from undercut.bots.weight_files import EXPERT
from undercut.rules.cards import ALL_CARDS, DECK, card_set, cards_in
from undercut.rules.knowledge import knowledge_of
from undercut.rules.melds import deadwood, deadwood_after_discards
from undercut.rules.settings import PRESETS, STANDARD
from undercut.rules.showdown import show_down


@given(crowded_cards(12), st.integers(1, 12))
def test_deadwood(cards, size):
    held = card_set(cards[:size])
    least, loose = fast.solve(held)
    assert least == deadwood(held) == brute_force.points(cards_in(loose))
    assert deadwood(held ^ loose) == 0
    assert fast.after_best_discard(held) == min(deadwood_after_discards(held).values())


def test_a_batch_of_random_hands():
    chance = random.Random(3)
    hands = np.array([card_set(chance.sample(DECK, 10)) for _ in range(5000)])
    found = np.empty_like(hands)
    fast.deadwood_of_each(hands, found)
    assert found.tolist() == [deadwood(hand) for hand in hands.tolist()]


@given(crowded_cards(20))
def test_what_a_knock_scores(cards):
    knocker, defender = card_set(cards[:10]), card_set(cards[10:])
    shown = show_down(knocker, defender, STANDARD)
    sign = -1 if shown.kind == "undercut" else 1
    assert fast.knock_points(knocker, defender, 25, 25) == 2 * sign * shown.points


@given(crowded_cards(10))
def test_outs(hand):
    held = card_set(hand)
    others = cards_in(ALL_CARDS ^ held)
    pairs = [(a, b) for a in hand for b in hand if a.index < b.index]
    melding = [card for card in others if any(brute_force.is_meld([card, *p]) for p in pairs)]
    assert bits.melders(held) == card_set(melding)
    after = {card: min(deadwood_after_discards(held | card.bit).values()) for card in others}
    outs = one_draw(held, ALL_CARDS ^ held, np.ones(64, np.float32), 10, np.zeros(6, np.float32))
    assert outs.drop == sum(deadwood(held) - left for left in after.values())
    assert outs.can_knock == sum(left <= 10 for left in after.values())


@pytest.mark.parametrize("seed", range(6))
def test_memory_and_beliefs_account_for_every_card(seed):
    for deal in random_positions(seed, PRESETS["tournament"]):
        view = deal.view(deal.turn, (0, 0))
        known, kept = knowledge_of(view), memory_of(view)
        assert memory.unseen(kept) == known.unseen
        assert kept[memory.RIVAL_KNOWN] == known.rival_holds
        assert kept[memory.RIVAL_DECLINED] == known.rival_declined
        beliefs = list_candidates(weights_at(EXPERT), view).beliefs
        assert beliefs[DRAWN].sum() == pytest.approx(1, abs=0.01)
        assert beliefs[HOLD].sum() == pytest.approx(10, abs=1)
