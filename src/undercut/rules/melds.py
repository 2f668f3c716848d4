"""The best melds of a hand.

Once the sets are chosen, the best runs are simply all of them. At most three ranks can make a
set, so trying every choice of sets is exact and quick.
"""

from operator import attrgetter
from typing import NamedTuple

from undercut.rules.cards import ACES, ONE_SUIT, Card, CardSet, cards_in

Meld = tuple[Card, ...]
_RANK = attrgetter("rank")


class Arrangement(NamedTuple):
    melds: tuple[Meld, ...]
    loose: tuple[Card, ...]
    deadwood: int


def in_runs(held: CardSet) -> CardSet:
    starts = held & held >> 1 & held >> 2
    return starts | starts << 1 | starts << 2


def _suit_deadwood_table() -> list[int]:
    points = [0]
    for rank in range(13):
        points += [total + min(rank + 1, 10) for total in points]
    return [points[held & ~in_runs(held)] for held in range(ONE_SUIT + 1)]


SUIT_DEADWOOD = _suit_deadwood_table()


def _deadwood_outside_runs(held: CardSet) -> int:
    return (
        SUIT_DEADWOOD[held & ONE_SUIT]
        + SUIT_DEADWOOD[held >> 16 & ONE_SUIT]
        + SUIT_DEADWOOD[held >> 32 & ONE_SUIT]
        + SUIT_DEADWOOD[held >> 48]
    )


def _set_choices(held: CardSet) -> list[CardSet]:
    """Every way to commit cards to sets, as the cards committed."""
    clubs, diamonds, hearts, spades = held & ONE_SUIT, held >> 16, held >> 32, held >> 48
    ranks = (clubs & diamonds & (hearts | spades)) | (hearts & spades & (clubs | diamonds))
    choices = [0]
    while ranks:
        rank = ranks & -ranks
        ranks ^= rank
        whole = held & ACES * rank
        sets = [whole]
        if whole == ACES * rank:
            sets += [whole ^ rank << shift for shift in (0, 16, 32, 48)]
        choices += [choice | meld for meld in sets for choice in choices]
    return choices


def deadwood(held: CardSet) -> int:
    return _best_sets(held)[0]


def _best_sets(held: CardSet) -> tuple[int, CardSet]:
    least, best = 999, 0
    for sets in _set_choices(held):
        total = _deadwood_outside_runs(held ^ sets)
        if total < least:
            least, best = total, sets
    return least, best


def deadwood_after_discards(held: CardSet) -> dict[Card, int]:
    """For each card, the deadwood of the hand without it."""
    least = dict.fromkeys(cards_in(held), 999)
    for sets in _set_choices(held):
        rest = held ^ sets
        total, runs = _deadwood_outside_runs(rest), in_runs(rest)
        for card in cards_in(rest) if sets else least:
            left = total - card.value
            if runs and runs & card.bit:
                suit = rest >> 16 * card.suit & ONE_SUIT
                left = total - SUIT_DEADWOOD[suit] + SUIT_DEADWOOD[suit ^ 1 << card.rank]
            if left < least[card]:
                least[card] = left
    return least


def best_arrangements(held: CardSet) -> list[Arrangement]:
    """Every layout with the least deadwood. They can differ in what they let a rival lay off."""
    totals = {sets: _deadwood_outside_runs(held ^ sets) for sets in _set_choices(held)}
    least = min(totals.values())
    return [_lay_out(held, sets, least) for sets, total in totals.items() if total == least]


def best_arrangement(held: CardSet) -> Arrangement:
    total, sets = _best_sets(held)
    return _lay_out(held, sets, total)


def _lay_out(held: CardSet, sets: CardSet, total: int) -> Arrangement:
    runs = in_runs(held ^ sets)
    loose = cards_in(held ^ sets ^ runs)
    loose.sort(key=_RANK)
    melds = []
    while runs:
        # Adding the lowest bit carries through exactly one run.
        run = runs & ~(runs + (runs & -runs))
        melds.append(tuple(cards_in(run)))
        runs ^= run
    while sets:
        same_rank = sets & ACES << ((sets & -sets).bit_length() - 1) % 16
        melds.append(tuple(cards_in(same_rank)))
        sets ^= same_rank
    if len(melds) > 1:
        melds.sort(key=lambda meld: meld[0].rank)
    return Arrangement(tuple(melds), tuple(loose), total)
