"""A second copy of melds and showdowns, for speed. Tests hold it to the plain rules."""

import numpy as np

from undercut.bots.kernels.bits import (
    beside,
    by_suit,
    count,
    first_card,
    first_index,
    in_runs,
    in_suit,
    next_subset,
    of_rank,
    of_same_ranks,
    set_ranks,
)
from undercut.bots.kernels.compiler import Ints, kernel
from undercut.rules.cards import ONE_SUIT, cards_in
from undercut.rules.melds import SUIT_DEADWOOD

_NEVER = 999
_SUIT = np.array(SUIT_DEADWOOD, np.int16)


def _best_drops() -> Ints:
    """For one suit's cards, the best change in deadwood from dropping one."""
    suits = np.arange(ONE_SUIT + 1)
    bits = [card.bit for card in cards_in(ONE_SUIT)]
    changes = [np.where(suits & bit, _SUIT[suits ^ bit] - _SUIT, _NEVER) for bit in bits]
    best: Ints = np.min(changes, axis=0)
    return best


_DROP = _best_drops().astype(np.int16)


@kernel
def _outside_runs(held: int) -> int:
    clubs, diamonds, hearts, spades = by_suit(held)
    return int(_SUIT[clubs] + _SUIT[diamonds] + _SUIT[hearts] + _SUIT[spades])


@kernel
def _set_ways(held: int) -> tuple[int, int]:
    """The ranks that could make a set, and in how many ways sets can be chosen."""
    clubs, diamonds, hearts, spades = by_suit(held)
    ranks = set_ranks(held)
    ways = 1 << count(ranks)
    for _ in range(count(clubs & diamonds & hearts & spades)):
        ways *= 3
    return ranks, ways


@kernel
def _sets(held: int, ranks: int, way: int) -> int:
    """The cards in sets, by one of those ways: for each rank none, all, or three of four."""
    sets = 0
    while way:
        rank = first_card(ranks)
        ranks ^= rank
        all_four = of_rank(first_index(rank))
        whole = held & all_four
        if whole == all_four:
            choice, way = way % 6, way // 6
        else:
            choice, way = way % 2, way // 2
        if choice:
            sets |= whole if choice == 1 else whole ^ in_suit(rank, choice - 2)
    return sets


@kernel
def solve(held: int) -> tuple[int, int]:
    """The least deadwood, and the loose cards that make it up."""
    ranks, ways = _set_ways(held)
    least, best = _outside_runs(held), held
    for way in range(1, ways):
        rest = held ^ _sets(held, ranks, way)
        total = _outside_runs(rest)
        if total < least:
            least, best = total, rest
    return least, best & ~in_runs(best)


@kernel
def deadwood(held: int) -> int:
    return solve(held)[0]


@kernel
def after_best_discard(held: int) -> int:
    ranks, ways = _set_ways(held)
    least = _NEVER
    for way in range(ways):
        rest = held ^ _sets(held, ranks, way)
        clubs, diamonds, hearts, spades = by_suit(rest)
        drop = min(_DROP[clubs], _DROP[diamonds], _DROP[hearts], _DROP[spades])
        least = min(least, _outside_runs(rest) + drop)
    return least


@kernel
def deadwood_of_each(hands: Ints, out: Ints) -> None:
    for index in range(len(hands)):
        out[index] = deadwood(hands[index])


@kernel
def layable(runs: int, sets: int, cards: int) -> int:
    """Those of the cards that can all be laid off on these melds."""
    grown, before = runs, 0
    while grown != before:
        before, grown = grown, grown | beside(grown, 1) & cards
    while sets:
        same_rank = of_same_ranks(first_card(sets))
        grown |= same_rank
        sets &= ~same_rank
    return grown & cards


@kernel
def knock_points(knocker: int, defender: int, gin_bonus: int, undercut_bonus: int) -> int:
    """What a knock scores for the knocker: below zero when it is undercut.

    An undercut worth no points still loses a one-deal game, so the result is in half points,
    and that case gives -1.
    """
    least = deadwood(knocker)
    if least == 0:
        return max(1, 2 * (gin_bonus + deadwood(defender)))
    ranks, ways = _set_ways(knocker)
    most_left = 0
    for way in range(ways):
        sets = _sets(knocker, ranks, way)
        if _outside_runs(knocker ^ sets) != least:
            continue
        runs, left = in_runs(knocker ^ sets), deadwood(defender)
        laid = possible = layable(runs, sets, defender)
        while laid:
            if layable(runs, sets, laid) == laid:
                left = min(left, deadwood(defender ^ laid))
            laid = next_subset(laid, possible)
        most_left = max(most_left, left)
    if most_left > least:
        return 2 * (most_left - least)
    return min(-1, -2 * (least - most_left + undercut_bonus))
