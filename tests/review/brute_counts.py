"""What a reason may count, by exhaustive search. It shares no code with the engine."""

from functools import cache, lru_cache
from itertools import combinations

from tests.rules.brute_force import is_meld, points
from undercut.rules.cards import DECK

_LINES = [DECK[rank::13] for rank in range(13)] + [DECK[at : at + 13] for at in range(0, 52, 13)]
_MELDS = [
    frozenset(cards)
    for line in _LINES
    for size in range(3, len(line) + 1)
    for cards in combinations(line, size)
    if is_meld(cards)
]


@lru_cache(4096)
def leftovers(hand):
    """The loose cards of every layout. Quicker than `brute_force.layouts`, by listing melds."""
    found = [hand]
    for meld in filter(hand.issuperset, _MELDS):
        found += [loose - meld for loose in found if meld <= loose]
    return found


def deadwood(hand):
    return min(map(points, leftovers(hand)))


def after_discard(hand):
    """The least deadwood of any ten of these eleven."""
    return min(points(loose) - points([card]) for loose in leftovers(hand) for card in loose)


def is_in_a_best_layout(meld, hand):
    return is_meld(meld) and meld <= hand and deadwood(hand - meld) == deadwood(hand)


@cache
def melds_of_three(card):
    return [meld - {card} for meld in _MELDS if len(meld) == 3 and card in meld]


class Counts:
    """From the true deal, for the seat to move."""

    def __init__(self, deal):
        mine, theirs = (
            frozenset(card for card in DECK if card.bit & deal.hands[seat])
            for seat in (deal.turn, 1 - deal.turn)
        )
        rival_log = [action for action in deal.log if action.seat != deal.turn]
        self.hand = mine
        self.rival_took = theirs & {each.card for each in rival_log if each.verb == "take"}
        self.rival_threw = {each.card for each in rival_log if each.verb == "discard"} - theirs
        self.unseen = (theirs - self.rival_took) | set(deal.deck[-deal.stock :])
        self.gone = set(DECK) - mine - self.unseen

    def outs(self, kept, among=None):
        """Cards that a layout can meld, at no cost to the rest."""
        now, cards = deadwood(kept), self.unseen if among is None else among
        return {card for card in cards if deadwood(kept | {card}) <= now}

    def down_to(self, most, kept):
        """Cards that would leave no more deadwood than this, after a discard."""
        return {card for card in self.unseen if after_discard(kept | {card}) <= most}

    def mean_after_draw(self):
        return sum(after_discard(self.hand | {card}) for card in self.unseen) / len(self.unseen)

    def ways(self, card, available):
        return sum(pair <= available for pair in melds_of_three(card))
