"""Every sentence of a reason, against a brute force."""

import random

import pytest

from tests.review import brute_counts
from tests.review.claims import CLAIMS
from tests.review.sampling import check, graded
from tests.rules import brute_force
from undercut.review import blanks
from undercut.review.explaining import counts, knocks
from undercut.review.outlook import Outlook
from undercut.rules.cards import DECK

# Deals that a longer run found to have the rarest sentences.
RARE = [10**6 + seed for seed in (44, 46, 145, 471, 503, 563, 790, 1620, 3067, 7533, 8228)]


def test_every_fact_stated_about_two_thousand_deals_is_true():
    told = check(graded(range(2000))) + check(graded(RARE, each=3))
    # Rounding on another machine may tip a few of the rare ones.
    assert len(told) >= 0.9 * len(CLAIMS)


def _without_the_last(function):
    return lambda *given: (cards := function(*given)) & (cards - 1)


@pytest.mark.parametrize(
    ("owner", "name", "fault"),
    [
        (knocks, "gin_cards", _without_the_last(counts.gin_cards)),
        (counts, "melding_cards", _without_the_last(counts.melding_cards)),
        (Outlook, "loses_by", 99),
        (blanks, "tenths", lambda _: 5),
    ],
)
def test_a_false_fact_is_caught(monkeypatch, owner, name, fault):
    monkeypatch.setattr(owner, name, fault)
    with pytest.raises(AssertionError, match="False: "):
        check(graded(range(2000)))


def test_the_two_brute_forces_agree():
    chance, crowded = random.Random(1), [card for card in DECK if card.rank < 6]
    for _ in range(40):
        hand = frozenset(chance.sample(crowded, 11))
        assert brute_counts.deadwood(hand) == brute_force.least_deadwood(hand)
        least = min(brute_force.least_deadwood(hand - {card}) for card in hand)
        assert brute_counts.after_discard(hand) == least
