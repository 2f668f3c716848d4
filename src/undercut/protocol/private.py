"""Builds a seat's private part, field by field, from what that seat may know."""

from undercut.protocol.views import Private
from undercut.rules.cards import CardSet, cards_in, texts
from undercut.rules.melds import best_melding, deadwood_after_discards, melds_of
from undercut.rules.view import SeatView


class PrivateBuilder:
    """Keeps the last hand's arrangement, since half of all moves are the rival's."""

    __slots__ = ("_cards", "_deadwood", "_hand", "_melded", "_melds")

    def __init__(self) -> None:
        self._hand = -1
        self._melded = (-1, -1)

    def build(self, view: SeatView, legal: list[str]) -> Private:
        if view.hand != self._hand:
            self._arrange(view.hand)
        after = {}
        if legal and view.phase == "discard":
            after = {card.text: left for card, left in deadwood_after_discards(view.hand).items()}
        log = texts(view.log)
        return Private(view.seat, self._cards, self._melds, self._deadwood, after, log, legal)

    def _arrange(self, hand: CardSet) -> None:
        self._deadwood, sets, runs = best_melding(hand)
        self._hand, self._cards = hand, texts(cards_in(hand))
        if (sets, runs) != self._melded:
            self._melded, self._melds = (sets, runs), list(map(texts, melds_of(sets, runs)))
