"""The rules as the book words them, by exhaustive search. It shares no code with the engine."""

from functools import cache
from itertools import combinations


def is_meld(cards):
    ranks = sorted(card.rank for card in cards)
    if len(cards) < 3:
        return False
    if ranks[0] == ranks[-1]:
        return True
    one_suit = len({card.suit for card in cards}) == 1
    return one_suit and ranks == list(range(ranks[0], ranks[0] + len(cards)))


def points(cards):
    return sum(min(card.rank + 1, 10) for card in cards)


@cache
def layouts(hand):
    """Every (melds, loose cards) of a frozenset of cards."""
    melds = [
        frozenset(cards)
        for size in range(3, len(hand) + 1)
        for cards in combinations(hand, size)
        if is_meld(cards)
    ]
    found = [((), hand)]
    for meld in melds:
        found += [((*made, meld), loose - meld) for made, loose in found if meld <= loose]
    return found


def least_deadwood(hand):
    return min(points(loose) for _, loose in layouts(frozenset(hand)))


def least_after_layoffs(melds, loose):
    options = [points(loose)]
    for card in loose:
        for index, meld in enumerate(melds):
            if is_meld(meld | {card}):
                grown = (*melds[:index], meld | {card}, *melds[index + 1 :])
                options.append(least_after_layoffs(grown, loose - {card}))
    return min(options)


def defender_deadwood(knocker, defender):
    least = least_deadwood(knocker)
    if least == 0:
        return least_deadwood(defender)
    return max(
        min(least_after_layoffs(melds, left) for _, left in layouts(frozenset(defender)))
        for melds, loose in layouts(frozenset(knocker))
        if points(loose) == least
    )
