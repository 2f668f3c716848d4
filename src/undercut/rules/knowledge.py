"""Where the cards are, as far as a seat can tell from its own view."""

from typing import NamedTuple

from undercut.rules.cards import ALL_CARDS, Card, CardSet, card_set
from undercut.rules.view import SeatView


class Knowledge(NamedTuple):
    """The cards that a seat can place, and those that it can't."""

    # Bottom first.
    pile: tuple[Card, ...]
    # Taken from the pile by the rival, and still held.
    rival_holds: CardSet
    # Oldest first.
    rival_discards: tuple[Card, ...]
    # Upcards that the rival could have taken and didn't.
    rival_declined: CardSet
    # In the stock or in the rival's hand.
    unseen: CardSet


def knowledge_of(view: SeatView) -> Knowledge:
    pile = [view.first_upcard]
    holds = declined = 0
    discards = []
    for action in view.log:
        by_rival = action.seat != view.seat
        if action.verb in ("draw", "pass"):
            if by_rival and pile:
                declined |= pile[-1].bit
        elif action.card is None:
            continue
        elif action.verb == "take":
            del pile[-1:]
            holds |= action.card.bit if by_rival else 0
        else:
            pile.append(action.card)
            if by_rival:
                holds &= ~action.card.bit
                discards.append(action.card)
    unseen = ALL_CARDS & ~(view.hand | holds | card_set(pile))
    return Knowledge(tuple(pile), holds, tuple(discards), declined, unseen)
