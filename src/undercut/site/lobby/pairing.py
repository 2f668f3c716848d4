"""Who plays whom. Pure."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence, Set
from heapq import merge
from itertools import takewhile
from typing import NamedTuple

# How far apart two ratings may be: at once, and more by the square of the seconds waited. So a
# crowd is matched closely, and the odd one out is still paired within three seconds.
_GAP, _WIDENING = 50.0, 150.0
# The same two play again only when both have waited this many seconds for anyone else.
REPEAT_AFTER = 20.0


class Seeker(NamedTuple):
    """Someone in the queue. They sort by rating."""

    rating: float
    id: str
    waited: float
    last_rival: str | None = None


def pairs_among(
    seekers: Sequence[Seeker], blocks: Set[tuple[str, str]]
) -> list[tuple[Seeker, Seeker]]:
    """Whoever has waited longest gets the nearest in rating of those whom they may play."""
    free, pairs = sorted(seekers), []
    for seeker in sorted(seekers, key=lambda each: -each.waited):
        place = bisect_left(free, seeker)
        if free[place : place + 1] != [seeker]:
            continue
        # Those still to come have waited less, and so reach no further.
        del free[place]
        rival = next(
            (each for each in _in_reach(seeker, free, place) if _may_meet(seeker, each, blocks)),
            None,
        )
        if rival:
            del free[bisect_left(free, rival)]
            pairs.append((seeker, rival))
    return pairs


def _in_reach(seeker: Seeker, free: list[Seeker], place: int) -> Iterator[Seeker]:
    """The nearest first."""

    def gap(other: Seeker) -> float:
        return abs(other.rating - seeker.rating)

    below, above = range(place - 1, -1, -1), range(place, len(free))
    nearest = merge(map(free.__getitem__, below), map(free.__getitem__, above), key=gap)
    return takewhile(lambda other: gap(other) <= _GAP + _WIDENING * seeker.waited**2, nearest)


def _may_meet(one: Seeker, other: Seeker, blocks: Set[tuple[str, str]]) -> bool:
    if (one.id, other.id) in blocks or (other.id, one.id) in blocks:
        return False
    is_repeat = one.last_rival == other.id or other.last_rival == one.id
    return not is_repeat or min(one.waited, other.waited) >= REPEAT_AFTER
