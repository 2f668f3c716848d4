"""The sparring partner `simple`: the baseline policy of the EAAI Gin Rummy challenge."""

from itertools import pairwise

from undercut.bots.randomness import random_for
from undercut.rules.bits import (
    in_runs,
    of_rank,
)
from undercut.rules.cards import Card, CardSet
from undercut.rules.melds import deadwood_after_discards
from undercut.rules.moves import BIG_GIN, DISCARDS, DRAW, KNOCKS, PASS, TAKE, Move
from undercut.rules.view import SeatView


def choose(view: SeatView, seed: int) -> Move:
    if len(view.legal) == 1:
        return view.legal[0]
    if view.phase != "discard":
        if view.upcard and _in_some_meld(view.upcard, view.hand):
            return TAKE
        return PASS if view.phase == "offer" else DRAW
    if BIG_GIN in view.legal:
        return BIG_GIN
    card = _discard(view, seed)
    return KNOCKS[card] if KNOCKS[card] in view.legal else DISCARDS[card]


def _in_some_meld(card: Card, hand: CardSet) -> bool:
    held = hand | card.bit
    return (held & of_rank(card.rank)).bit_count() >= 3 or bool(in_runs(held) & card.bit)


def _discard(view: SeatView, seed: int) -> Card:
    left = deadwood_after_discards(view.hand)
    offered = {move.card for move in view.legal}
    allowed = [card for card in left if card in offered]
    repeats = _swapped_with_the_drawn_card(view)
    cards = [card for card in allowed if card not in repeats] or allowed
    least = min(left[card] for card in cards)
    best = [card for card in cards if left[card] == least]
    return best[0] if len(best) == 1 else random_for(view, seed).choice(best)


def _swapped_with_the_drawn_card(view: SeatView) -> set[Card | None]:
    """Never making the same swap twice, either way round, keeps two such bots out of a loop."""
    drawn = view.log[-1].card if view.log else None
    return {
        shed.card if got.card is drawn else got.card
        for got, shed in pairwise(view.log)
        if shed.seat == view.seat and shed.verb == "discard" and drawn in (got.card, shed.card)
    }
