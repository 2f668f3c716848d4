"""What comes next for a player: the lesson, the level, and when a blunder returns. Pure."""

from random import Random

from undercut.site.puzzles.puzzle import THEME_OF, Lesson, Theme
from undercut.store.blunders import Blunder
from undercut.store.puzzles import Solver

TOP_LEVEL = 5
STEPS_A_LEVEL = 4
# A right answer is one step up, so a player settles where they solve two in three.
_STEPS_DOWN = 2
_BETWEEN_OWN = 2
_HOUR, _DAY = 3600, 24 * 3600
_DAYS_AFTER_SOLVING = (3, 7, 21, 60, 180)
# A theme's answers are equally likely, so that neither is a safe guess.
_WEIGHTS: dict[Lesson, int] = {
    "draw": 1,
    "take": 1,
    "knock_early": 2,
    "knock_late": 2,
    "feeding": 4,
    "melds": 4,
}


def level_for(solver: Solver) -> int:
    return min(TOP_LEVEL, 1 + solver.steps // STEPS_A_LEVEL)


def lessons_in_turn(theme: Theme | None, chance: Random) -> list[Lesson]:
    """The one to serve, then those to fall back on."""
    lessons = [lesson for lesson in _WEIGHTS if theme in (None, THEME_OF[lesson])]
    return sorted(lessons, key=lambda lesson: chance.expovariate(_WEIGHTS[lesson]))


def advanced(solver: Solver, is_right: bool, is_own: bool, is_new: bool) -> Solver:
    """A player's own blunders have no level, and a puzzle met before counts for nothing."""
    solver = solver._replace(own_after=_BETWEEN_OWN if is_own else max(0, solver.own_after - 1))
    if not (is_new or is_own):
        return solver
    step = 0 if is_own else 1 if is_right else -_STEPS_DOWN
    return solver._replace(
        steps=min(max(0, solver.steps + step), TOP_LEVEL * STEPS_A_LEVEL),
        tried=solver.tried + 1,
        solved=solver.solved + is_right,
        streak=solver.streak + 1 if is_right else 0,
    )


def rescheduled(blunder: Blunder, is_right: bool, now: float) -> Blunder:
    if not is_right:
        return blunder._replace(returns=now + _HOUR, solved=0)
    days = _DAYS_AFTER_SOLVING[min(blunder.solved, len(_DAYS_AFTER_SOLVING) - 1)]
    return blunder._replace(returns=now + days * _DAY, solved=blunder.solved + 1)
