"""What a deal's result is worth: the change in the chance of winning the game."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from undercut.bots.kernels.compiler import Ints, kernel
from undercut.bots.kernels.memory import MULTIPLIER, MY_NEED, RIVAL_NEED

Chances = NDArray[np.float64]

# At any score, winning this many points is worth 2 more than losing as many.
POINTS_A_UNIT = 30
EDGES = 4
_LONGEST_MATCH = 500


@cache
def match_chances(edge: int) -> Chances:
    """The chance of winning a match, by the points that each still needs.

    With no edge it is between equals. With the most, the rival is one who knocks at once: it wins
    four deals in ten, and few points with each, so a large loss is what we have most to fear.
    """
    lead = edge / (EDGES - 1)
    chances = np.zeros((_LONGEST_MATCH + 1, _LONGEST_MATCH + 1))
    _fill_chances(chances, (0.5 + lead / 10) * winnings(0), (0.5 - lead / 10) * winnings(lead))
    return chances


def winnings(haste: float) -> Chances:
    """Roughly the chance of each score, in a deal that a player wins by knock, gin or undercut."""
    points = np.arange(100.0)
    over_bonus = np.maximum(points - 24, 0)
    shapes = (
        (0.42 + 0.53 * haste, points * np.exp(-points / (9 - 2.5 * haste))),
        (0.44 - 0.40 * haste, over_bonus * np.exp(-over_bonus / 7)),
        (0.14 - 0.13 * haste, (over_bonus > 0) * np.exp(-over_bonus / 3.5)),
    )
    scored: Chances = np.sum([share * shape / shape.sum() for share, shape in shapes], axis=0)
    return scored


@kernel
def _fill_chances(chances: Chances, wins: Chances, losses: Chances) -> None:
    chances[0, :] = 1
    for mine in range(1, len(chances)):
        for theirs in range(1, len(chances)):
            total = 0.0
            for points in range(1, len(wins)):
                total += wins[points] * chances[max(0, mine - points), theirs]
                total += losses[points] * chances[mine, max(0, theirs - points)]
            chances[mine, theirs] = total


@kernel
def _chance_after(chances: Chances, memory: Ints, points: int) -> float:
    mine = max(0, memory[MY_NEED] - max(0, points))
    return float(chances[mine, max(0, memory[RIVAL_NEED] + min(0, points))])


@kernel
def worth(chances: Chances, memory: Ints, points: int) -> float:
    """Points are before any doubling, and below zero when the rival scores them."""
    if memory[MY_NEED] == 0:
        return float(np.sign(points))
    now = _chance_after(chances, memory, 0)
    unit = POINTS_A_UNIT * memory[MULTIPLIER]
    scale = (_chance_after(chances, memory, unit) - _chance_after(chances, memory, -unit)) / 2
    change = _chance_after(chances, memory, points * memory[MULTIPLIER]) - now
    return max(-4.0, min(4.0, change / max(scale, 1e-12)))
