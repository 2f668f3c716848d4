"""A player who goes by rules of thumb: count outs, mind what the rival collects, shed high cards.

It is plain Python, so it can play from the moment that a server starts.
"""

from functools import cache
from itertools import pairwise
from typing import NamedTuple

from undercut.bots.randomness import random_for
from undercut.rules.bits import (
    above,
    below,
    beside,
    of_rank,
)
from undercut.rules.cards import ALL_CARDS, Card, CardSet, card_set, cards_in
from undercut.rules.knowledge import Knowledge, knowledge_of
from undercut.rules.melds import best_arrangement, deadwood, deadwood_after_discards
from undercut.rules.moves import BIG_GIN, TAKE, Move
from undercut.rules.view import SeatView


class Habits(NamedTuple):
    """What sets one rule-of-thumb level apart from another."""

    # Points that a loose card is worth keeping for each card that would meld it.
    hope: float
    # Points that it is worth paying to keep a card from the rival.
    caution: float
    # Whether an out that has been discarded is struck off.
    counts_cards: bool
    # How far, in points, a judgement may be off.
    sloppiness: float


def choose(view: SeatView, seed: int, habits: Habits) -> Move:
    if view.phase != "discard":
        declined = next(move for move in view.legal if move != TAKE)
        return TAKE if TAKE in view.legal and _wants_upcard(view) else declined
    if BIG_GIN in view.legal:
        return BIG_GIN
    after = deadwood_after_discards(view.hand)
    knocks = [(after[m.card], m) for m in view.legal if m.verb == "knock" and m.card]
    if knocks:
        return min(knocks, key=lambda knock: knock[0])[1]
    known, chance = knowledge_of(view), random_for(view, seed)
    live = known.unseen if habits.counts_cards else ALL_CARDS & ~view.hand
    discards = {m.card: m for m in view.legal if m.verb == "discard" and m.card}
    ceiling = max(deadwood(view.hand), min(after[card] for card in discards))

    def cost(card: Card) -> float:
        return (
            _prospects(view, view.hand ^ card.bit, live, habits)
            + habits.caution * danger(card, known)
            + chance.gauss(0, habits.sloppiness)
        )

    # Never break a meld for nothing.
    return discards[min((card for card in discards if after[card] <= ceiling), key=cost)]


def _wants_upcard(view: SeatView) -> bool:
    assert view.upcard
    after = deadwood_after_discards(view.hand | view.upcard.bit)
    shed = min(cards_in(view.hand), key=after.__getitem__)
    if after[shed] <= view.knock_limit:
        return True
    kept = best_arrangement(view.hand ^ shed.bit | view.upcard.bit)
    return view.upcard not in kept.loose and after[shed] < deadwood(view.hand)


def _prospects(view: SeatView, kept: CardSet, live: CardSet, habits: Habits) -> float:
    """Deadwood, less a credit for the loose cards that may yet meld."""
    loose = best_arrangement(kept).loose
    held = card_set(loose)
    # Where only gin can knock, a card's points hardly matter: what counts is melding it.
    weight = 0.25 if view.knock_limit < 3 else 1.0
    time_left = 1.0 if weight < 1 else view.stock / 31
    total = 0.0
    for card in loose:
        outs = min(4, (melding_cards(card, held) & live).bit_count())
        burden = weight * card.value + (1 - weight) * 7
        total += burden - habits.hope * time_left * outs * (0.5 + burden / 10)
    return total


@cache
def _run_partners(bit: CardSet) -> tuple[CardSet, ...]:
    """The two cards below and the two above, in order. Past the ace or the king, each is empty."""
    return below(bit, 2), below(bit, 1), above(bit, 1), above(bit, 2)


def melding_cards(card: Card, held: CardSet) -> CardSet:
    """The cards that would make a meld with this card and one more of those held."""
    bit, others = card.bit, held & ~card.bit
    same_rank = of_rank(card.rank) & ~bit
    outs = same_rank if others & same_rank else 0
    for first, second in pairwise(_run_partners(bit)):
        outs |= (second if others & first else 0) | (first if others & second else 0)
    return outs & ~held


def danger(card: Card, known: Knowledge) -> float:
    """Roughly the chance that the rival holds a pair that this card would meld."""
    refused = card_set(known.rival_discards) | known.rival_declined

    def held(bit: CardSet) -> float:
        return 1.0 if bit & known.rival_holds else 0.3 if bit & known.unseen else 0.0

    a, b, c = (held(twin.bit) for twin in cards_in(of_rank(card.rank) ^ card.bit))
    in_set = max(a * b, a * c, b * c) * (0.3 if refused & of_rank(card.rank) else 1.5)
    low2, low, high, high2 = map(held, _run_partners(card.bit))
    in_run = low2 * low + low * high + high * high2
    if refused & beside(card.bit, 1):
        in_run *= 0.3
    return min(1.0, in_set + in_run)
