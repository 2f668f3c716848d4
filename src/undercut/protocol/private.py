"""Builds a seat's private part, field by field, from what that seat may know."""

from undercut.protocol.views import Private
from undercut.rules.cards import CardSet, cards_in, texts
from undercut.rules.melds import best_melding, deadwood_after_discards, melds_of


class PrivateBuilder:
    """Keeps the last hand's arrangement, since half of all moves are the rival's."""

    __slots__ = ("_cards", "_deadwood", "_hand", "_melded", "_melds")

    def __init__(self) -> None:
        self._hand = -1
        self._melded = (-1, -1)

    def build(self, seat: int, hand: CardSet, log: list[str], legal: list[str]) -> Private:
        if hand != self._hand:
            self._arrange(hand)
        after = {}
        if legal and legal[0].startswith(("discard", "knock")):
            after = {card.text: left for card, left in deadwood_after_discards(hand).items()}
        return Private(seat, self._cards, self._melds, self._deadwood, after, log, legal)

    def _arrange(self, hand: CardSet) -> None:
        self._deadwood, sets, runs = best_melding(hand)
        self._hand, self._cards = hand, texts(cards_in(hand))
        if (sets, runs) != self._melded:
            self._melded, self._melds = (sets, runs), list(map(texts, melds_of(sets, runs)))
