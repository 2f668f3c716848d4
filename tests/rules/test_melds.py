import json
import random
from pathlib import Path

import pyspiel
import pytest
from hypothesis import given
from hypothesis import strategies as st

import undercut
from tests.rules import brute_force
from tests.rules.strategies import crowded_cards
from undercut.rules.cards import DECK, card_set
from undercut.rules.melds import deadwood, deadwood_after_discards
from undercut.rules.settings import STANDARD
from undercut.rules.showdown import show_down

SHOWDOWNS = (Path(__file__).parents[1] / "cases/showdowns.jsonl").read_text().splitlines()


@given(st.integers(0, 11).flatmap(lambda count: crowded_cards(11).map(lambda c: c[:count])))
def test_melds_are_real_and_leave_the_least_deadwood(hand):
    found = undercut.arrange(hand)
    assert found.deadwood == brute_force.least_deadwood(hand) == brute_force.points(found.loose)
    assert all(brute_force.is_meld(meld) for meld in found.melds)
    assert sorted(map(str, sum(found.melds, found.loose))) == sorted(map(str, hand))


@given(crowded_cards(11))
def test_deadwood_after_each_discard(hand):
    held = card_set(hand)
    assert deadwood_after_discards(held) == {card: deadwood(held ^ card.bit) for card in hand}


@given(crowded_cards(20))
def test_the_defence_is_exact_and_the_knocker_gets_the_best_spread(cards):
    knocker, defender = cards[:10], cards[10:]
    found = show_down(card_set(knocker), card_set(defender), STANDARD)
    assert found.defender_deadwood == brute_force.defender_deadwood(knocker, defender)
    for meld, laid in zip(found.knocker.melds, found.layoffs, strict=True):
        assert brute_force.is_meld(meld + laid)


@pytest.mark.parametrize("case", [json.loads(line) for line in SHOWDOWNS])
def test_known_showdowns(case):
    found = undercut.settle(case["knocker"], case["defender"])
    for field in ("kind", "points", "knocker_deadwood", "defender_deadwood"):
        assert getattr(found, field) == case[field]


def test_ten_card_deadwood_agrees_with_open_spiel():
    oracle = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10)
    chance = random.Random(1)
    for _ in range(3000):
        ranks = chance.randint(4, 13)
        hand = chance.sample([card for card in DECK if card.rank >= 13 - ranks], 10)
        theirs = [oracle.card_int(card.text[0] + card.text[1].lower()) for card in hand]
        assert deadwood(card_set(hand)) == oracle.min_deadwood(theirs)


def test_aces_are_low():
    assert undercut.arrange("AS 2S 3S").deadwood == 0
    assert undercut.arrange("QS KS AS").deadwood == 21
    assert undercut.arrange("QC KC AD").deadwood == 21
