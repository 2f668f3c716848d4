"""What a player could have counted for themselves."""

from collections.abc import Iterable

from undercut.bots.rule_of_thumb import melding_cards
from undercut.rules.bits import (
    beside,
    of_rank,
)
from undercut.rules.cards import ALL_CARDS, Card, CardSet, card_set, cards_in
from undercut.rules.knowledge import knowledge_of
from undercut.rules.melds import best_arrangement, deadwood, deadwood_after_discards
from undercut.rules.view import SeatView

_NUMBERS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def counted(count: int, noun: str) -> str:
    return f"{number(count) if count else 'no'} {noun}{'' if count == 1 else 's'}"


def listed(cards: Iterable[Card], joiner: str = "and") -> str:
    *others, last = (card.label for card in cards)
    return f"{', '.join(others)} {joiner} {last}" if others else last


class Facts:
    """The counts from one view that a reason may quote."""

    def __init__(self, view: SeatView, past: bool) -> None:
        self.view = view
        self.known = knowledge_of(view)
        self.after = deadwood_after_discards(view.hand)
        self._past = past

    def tense(self, present: str, past: str) -> str:
        return past if self._past else present

    def meld_with(self, card: Card, held: CardSet) -> list[Card]:
        """The other cards of its meld, if it is in one."""
        melds = best_arrangement(held).melds
        return [other for meld in melds if card in meld for other in meld if other is not card]

    def needed_for(self, card: Card, kept: CardSet) -> CardSet:
        """The cards that would meld this loose one."""
        return melding_cards(card, card_set(best_arrangement(kept).loose)) & ~self.view.hand

    def live(self, cards: CardSet) -> list[Card]:
        return cards_in(cards & self.known.unseen)

    def helpers(self, kept: CardSet) -> list[Card]:
        """Unseen cards that would make or extend a meld."""
        now = deadwood(kept)
        return [card for card in self.live(ALL_CARDS) if deadwood(kept | card.bit) <= now]

    def gin_cards(self, kept: CardSet) -> list[Card]:
        return [
            c for c in self.helpers(kept) if 0 in deadwood_after_discards(kept | c.bit).values()
        ]

    def taken_near(self, card: Card) -> list[Card]:
        """What the rival took from the pile that this card could join."""
        held, bit = self.known.rival_holds, card.bit
        for_a_run = held & (beside(bit, 1) | beside(bit, 2))
        return cards_in(max(held & of_rank(card.rank), for_a_run, key=int.bit_count))

    def thrown_near(self, card: Card) -> list[Card]:
        near = of_rank(card.rank) | beside(card.bit, 1)
        return [
            other for other in self.known.rival_discards if other.bit & near and other is not card
        ]

    def rival_turns(self) -> int:
        return len(self.known.rival_discards)

    def points_needed(self) -> int:
        """To win the game."""
        goal = self.view.rules.goal
        return max(1, goal - self.view.scores[self.view.seat]) if goal else 1
