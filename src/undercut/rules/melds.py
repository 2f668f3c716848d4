"""The best melds of a hand.

Once the sets are chosen, the best runs are simply all of them. At most three ranks can make a
set, so trying every choice of sets is exact and quick.
"""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from operator import attrgetter
from typing import NamedTuple

from undercut.rules.bits import (
    by_suit,
    first_card,
    first_run,
    in_runs,
    in_suit,
    of_same_ranks,
    set_ranks,
)
from undercut.rules.cards import ONE_SUIT, Card, CardSet, cards_in

Meld = tuple[Card, ...]
_RANK = attrgetter("rank")
# A move's legality and its frames ask about the same hand.
_RECENT_HANDS = 16


class Arrangement(NamedTuple):
    """A hand, split into melds and loose cards."""

    melds: tuple[Meld, ...]
    loose: tuple[Card, ...]
    deadwood: int


def _deadwood_of_every_suit() -> list[int]:
    points = [0]
    for rank in range(13):
        points += [total + min(rank + 1, 10) for total in points]
    return [points[held & ~in_runs(held)] for held in range(ONE_SUIT + 1)]


SUIT_DEADWOOD = _deadwood_of_every_suit()


def _deadwood_outside_runs(held: CardSet) -> int:
    # `by_suit`, inlined: every move comes through here several times.
    return (
        SUIT_DEADWOOD[held & ONE_SUIT]
        + SUIT_DEADWOOD[held >> 16 & ONE_SUIT]
        + SUIT_DEADWOOD[held >> 32 & ONE_SUIT]
        + SUIT_DEADWOOD[held >> 48]
    )


def _set_choices(held: CardSet) -> list[CardSet]:
    """Every way to commit cards to sets, as the cards committed. The first is none."""
    ranks, choices = set_ranks(held), [0]
    while ranks:
        rank = first_card(ranks)
        ranks ^= rank
        all_four = of_same_ranks(rank)
        whole = held & all_four
        sets = [whole]
        if whole == all_four:
            sets += [whole ^ in_suit(rank, suit) for suit in range(4)]
        choices += [choice | meld for meld in sets for choice in choices]
    return choices


def deadwood(held: CardSet) -> int:
    return best_melding(held)[0]


@lru_cache(_RECENT_HANDS)
def best_melding(held: CardSet) -> tuple[int, CardSet, CardSet]:
    """The least deadwood, with the cards in sets and the cards in runs that leave it."""
    least, best = _deadwood_outside_runs(held), 0
    for sets in _set_choices(held)[1:]:
        total = _deadwood_outside_runs(held ^ sets)
        if total < least:
            least, best = total, sets
    return least, best, in_runs(held ^ best)


@lru_cache(_RECENT_HANDS)
def deadwood_after_discards(held: CardSet) -> Mapping[Card, int]:
    """For each card, the deadwood of the hand without it."""
    least = dict(_after_each_discard(held))
    for sets in _set_choices(held)[1:]:
        for card, left in _after_each_discard(held ^ sets):
            if left < least[card]:
                least[card] = left
    return least


def _after_each_discard(held: CardSet) -> Iterator[tuple[Card, int]]:
    """With runs as the only melds."""
    total = _deadwood_outside_runs(held)
    clubs, diamonds, hearts, spades = by_suit(held)
    changes = (
        *_changes_in_suit(clubs),
        *_changes_in_suit(diamonds),
        *_changes_in_suit(hearts),
        *_changes_in_suit(spades),
    )
    return zip(cards_in(held), [total + change for change in changes], strict=True)


@cache
def _changes_in_suit(held: CardSet) -> tuple[int, ...]:
    return tuple(SUIT_DEADWOOD[held ^ card.bit] - SUIT_DEADWOOD[held] for card in cards_in(held))


def best_arrangements(held: CardSet) -> list[Arrangement]:
    """Every layout with the least deadwood. They can differ in what they let a rival lay off."""
    totals = {sets: _deadwood_outside_runs(held ^ sets) for sets in _set_choices(held)}
    least = min(totals.values())
    return [_lay_out(held, sets, least) for sets, total in totals.items() if total == least]


def best_arrangement(held: CardSet) -> Arrangement:
    total, sets, _ = best_melding(held)
    return _lay_out(held, sets, total)


def _lay_out(held: CardSet, sets: CardSet, total: int) -> Arrangement:
    runs = in_runs(held ^ sets)
    loose = sorted(cards_in(held ^ sets ^ runs), key=_RANK)
    return Arrangement(melds_of(sets, runs), tuple(loose), total)


def melds_of(sets: CardSet, runs: CardSet) -> tuple[Meld, ...]:
    melds = []
    while runs:
        run = first_run(runs)
        melds.append(tuple(cards_in(run)))
        runs ^= run
    while sets:
        same_rank = sets & of_same_ranks(first_card(sets))
        melds.append(tuple(cards_in(same_rank)))
        sets ^= same_rank
    if len(melds) > 1:
        melds.sort(key=lambda meld: meld[0].rank)
    return tuple(melds)
