"""How hard a puzzle is: which of our bots miss it, and how narrowly its answer wins."""

from undercut.bots.levels import choose_move
from undercut.rules.moves import Move
from undercut.rules.view import SeatView

# `beginner` is left out, so that the benchmark has a solver to test the levels on.
_SOLVERS = ("casual", "club")
_TRIES = 8
# Each that is passed adds a level: misses in all the tries, and then the margin in points.
_MISSES = (3, 8)
_MARGINS = (7.0, 4.0)


def level_of(view: SeatView, best: Move, margin: float) -> int:
    """From 1 to 5."""
    moves = [choose_move(solver, view, seed) for solver in _SOLVERS for seed in range(_TRIES)]
    misses = len(moves) - moves.count(best)
    return 1 + sum(misses >= many for many in _MISSES) + sum(margin < wide for wide in _MARGINS)
