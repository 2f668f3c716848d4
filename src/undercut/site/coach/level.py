"""Places a player among the bots, by the points that they give up a decision."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, hypot, sqrt
from typing import NamedTuple

from undercut.store.grades import Grade

RECENT_DEALS = 100
FEWEST_DEALS = 3
# What each bot gives up a decision. docs/coach.md has the measurements.
SCALE = {"beginner": 0.967, "casual": 0.658, "club": 0.286, "expert": 0.027}
# The square root of a loss a decision has about this error at every level, over the root of
# the number of decisions. That is why placing is done in square roots.
_SPREAD = 1.2
# The error that no number of deals removes: the same play loses more against some rivals.
_LEAST_ERROR = 0.03
# Standard errors to each side of a range that is right 9 times in 10.
_WIDTH = 1.645
# Weights are fractions, so their sums can fall just short of a whole number.
_HAIR = 1e-6


class Placement(NamedTuple):
    """Places on a scale from -0.5 to 3, where the bots stand at 0, 1, 2 and 3."""

    place: float
    low: float
    high: float

    @property
    def level(self) -> str:
        return level_at(self.place)

    @property
    def levels(self) -> tuple[str, str]:
        """The weakest and the strongest that the player may be like."""
        return level_at(self.low), level_at(self.high)


class Skill(NamedTuple):
    """What recent deals show, once they add up to a whole one."""

    # Points a deal, as the reviews count them.
    given_up: float
    deals: int
    # None until there are enough deals.
    placement: Placement | None


def skill_from(grades: Sequence[Grade]) -> Skill | None:
    deals = int(sum(grade.weight for grade in grades) + _HAIR)
    if not deals:
        return None
    return Skill(given_up_a_deal(grades), deals, _placed(grades) if deals >= FEWEST_DEALS else None)


def deals_needed(grades: Sequence[Grade]) -> int:
    return max(0, ceil(FEWEST_DEALS - sum(grade.weight for grade in grades) - _HAIR))


def given_up_a_deal(grades: Sequence[Grade]) -> float:
    return sum(grade.given_up for grade in grades) / sum(grade.weight for grade in grades)


def loss_a_decision(grades: Sequence[Grade]) -> float:
    """Not a deal, since deals are longer against some rivals and under some rules."""
    lost = sum(grade.given_up * grade.scale for grade in grades)
    return lost / sum(grade.decisions for grade in grades)


def place_of(loss: float) -> float:
    root, marks = sqrt(loss), [sqrt(each) for each in SCALE.values()]
    steps = list(pairwise(marks))
    step = min(sum(root < better for _, better in steps), len(steps) - 1)
    worse, better = steps[step]
    # The top bot is the grader, so nothing can be seen to be better.
    return min(max(-0.5, step + (worse - root) / (worse - better)), len(steps))


def level_at(place: float) -> str:
    return list(SCALE)[int(place + 0.5)]


def _placed(grades: Sequence[Grade]) -> Placement:
    loss, decisions = loss_a_decision(grades), sum(grade.decisions for grade in grades)
    # A player who is more erratic than the bots gets a wider range than theirs.
    squares = sum((each.given_up * each.scale - loss * each.decisions) ** 2 for each in grades)
    own_error = sqrt(squares / loss) / (2 * decisions) if loss else 0
    error = hypot(max(_SPREAD / sqrt(decisions), own_error), _LEAST_ERROR)
    root, margin = sqrt(loss), _WIDTH * error
    worst, best = root + margin, max(0, root - margin)
    return Placement(place_of(loss), place_of(worst**2), place_of(best**2))
