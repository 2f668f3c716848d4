"""What a deal's result is worth: the change in the chance of winning the game."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from undercut.bots.kernels.compiler import Ints, kernel
from undercut.bots.kernels.memory import MULTIPLIER, MY_NEED, RIVAL_NEED

Chances = NDArray[np.float64]

# At any score, winning this many points is worth 2 more than losing as many.
POINTS_A_UNIT = 30
_LONGEST_MATCH = 500


@cache
def match_chances() -> Chances:
    """The chance of winning a match between equals, by the points that each still needs."""
    points = np.arange(100.0)
    over_bonus = np.maximum(points - 24, 0)
    # Roughly how deals end between good players: knocks, gins and undercuts.
    shapes = (
        (0.42, points * np.exp(-points / 9)),
        (0.44, over_bonus * np.exp(-over_bonus / 7)),
        (0.14, (over_bonus > 0) * np.exp(-over_bonus / 3.5)),
    )
    scored = np.sum([share * shape / shape.sum() for share, shape in shapes], axis=0)
    chances = np.zeros((_LONGEST_MATCH + 1, _LONGEST_MATCH + 1))
    _fill_chances(chances, scored)
    return chances


@kernel
def _fill_chances(chances: Chances, scored: Chances) -> None:
    chances[0, :] = 1
    for mine in range(1, len(chances)):
        for theirs in range(1, len(chances)):
            total = 0.0
            for points in range(1, len(scored)):
                won, lost = max(0, mine - points), max(0, theirs - points)
                total += scored[points] * (chances[won, theirs] + chances[mine, lost])
            chances[mine, theirs] = total / 2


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
