"""What the next draws may do for a hand of ten."""

from typing import NamedTuple

from undercut.bots.kernels.bits import (
    count,
    first_card,
    first_index,
    highest,
    melders,
    only,
    value,
    without_first,
)
from undercut.bots.kernels.compiler import Floats, kernel
from undercut.bots.kernels.deadwood import after_best_discard, solve

THRESHOLDS = (0, 1, 3, 6, 10, 15)


class Outs(NamedTuple):
    """The cards that would help on the next draw, and by how much."""

    new_meld: int
    extension: int
    gin: int
    # The expected fall in deadwood, in all and from melding alone.
    drop: float
    melding_drop: float
    can_knock: float


class TwoDraws(NamedTuple):
    """The chances and expected gains of two helpful draws in a row."""

    both: float
    gin: float
    low: float
    can_knock: float
    melded: float
    drop: float


@kernel
def total_over(chances: Floats, cards: int) -> float:
    total = 0.0
    while cards:
        total += chances[first_index(cards)]
        cards = without_first(cards)
    return total


@kernel
def one_draw(kept: int, live: int, drawn: Floats, limit: int, reach: Floats) -> Outs:
    """Also fills `reach` with the chance of getting down to each threshold."""
    now, loose = solve(kept)
    nine, melding = after_best_discard(kept), melders(kept)
    new_meld = extension = gin = 0
    drop = melding_drop = can_knock = 0.0
    reach[:] = 0
    while live:
        card, bit = first_index(live), first_card(live)
        live ^= bit
        left, chance = min(now, nine + value(card)), drawn[card]
        if bit & melding:
            left = after_best_discard(kept | bit)
            gained = count(loose) + 1 - count(solve(kept | bit)[1])
            new_meld |= bit if gained > 1 else 0
            extension |= bit if gained == 1 else 0
            gin |= bit if left == 0 else 0
            melding_drop += chance * (now - left)
        drop += chance * (now - left)
        can_knock += chance * (left <= limit)
        for index in range(len(THRESHOLDS)):
            reach[index] += chance * (left <= THRESHOLDS[index])
    return Outs(new_meld, extension, gin, drop, melding_drop, can_knock)


@kernel
def two_draws(kept: int, live: int, drawn: Floats, limit: int) -> TwoDraws:
    """Two draws that each make or extend a meld."""
    now, loose_now = solve(kept)
    both = gin = low = can_knock = melded = drop = 0.0
    firsts = direct = melders(kept) & live
    while firsts:
        first = first_card(firsts)
        firsts ^= first
        # Two direct outs can come in either order, so that pair is counted once, doubly.
        seconds = melders(kept | first) & live & ~(direct & ~firsts)
        while seconds:
            second = first_card(seconds)
            seconds ^= second
            left, loose = solve(kept | first | second)
            gained = count(loose_now) + 2 - count(loose)
            if gained < 2:
                continue
            for _ in range(min(2, count(loose))):
                card = highest(loose)
                left, loose = left - value(card), loose ^ only(card)
            chance = (
                drawn[first_index(first)]
                * drawn[first_index(second)]
                * (2 if second & direct else 1)
            )
            both += chance
            gin += chance * (left == 0)
            low += chance * (left <= 3)
            can_knock += chance * (left <= limit)
            melded += chance * gained
            drop += chance * (now - left)
    return TwoDraws(both, gin, low, can_knock, melded, drop)
