"""Where a player's points go."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from heapq import nlargest
from typing import NamedTuple

import msgspec

from undercut.review.report import NOISE, Decision, Habit
from undercut.store.grades import Grade

_EXAMPLES = 2


class Slip(msgspec.Struct):
    """What one habit cost in one deal, with its costliest decision there."""

    habit: Habit
    cost: float
    index: int
    move: str
    loss: float


class Example(NamedTuple):
    """A slip, and the deal that it was made in."""

    grade: Grade
    slip: Slip


class CostlyHabit(NamedTuple):
    """One kind of mistake, over a player's recent deals."""

    habit: Habit
    # Points a deal.
    cost: float
    # The costliest first, each from a different deal.
    examples: list[Example]


def slips_in(decisions: Iterable[Decision]) -> list[Slip]:
    slips: dict[Habit, Slip] = {}
    for each in sorted(decisions, key=lambda decision: -decision.loss):
        if each.habit:
            worst = Slip(each.habit, 0, each.index, each.move, each.loss)
            slip = slips.setdefault(each.habit, worst)
            slip.cost = round(slip.cost + each.loss, 2)
    return list(slips.values())


def slips_of(grade: Grade) -> list[Slip]:
    try:
        return msgspec.json.decode(grade.slips, type=list[Slip])
    except msgspec.DecodeError:
        # A damaged row costs only its own examples.
        return []


def habits_in(grades: Sequence[Grade]) -> list[CostlyHabit]:
    """The costliest first. It takes a real mistake to make a habit: less is within the noise."""
    by_habit: defaultdict[Habit, list[Example]] = defaultdict(list)
    for grade in grades:
        for slip in slips_of(grade):
            by_habit[slip.habit].append(Example(grade, slip))
    deals = max(1.0, sum(grade.weight for grade in grades))
    habits = [
        CostlyHabit(
            habit,
            sum(slip.cost for _, slip in found) / deals,
            nlargest(_EXAMPLES, mistakes, key=lambda each: each.slip.loss),
        )
        for habit, found in by_habit.items()
        if (mistakes := [each for each in found if each.slip.loss >= NOISE])
    ]
    return sorted(habits, key=lambda each: -each.cost)
