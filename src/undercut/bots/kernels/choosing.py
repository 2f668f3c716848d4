"""Which of a decision's scored options the expert plays."""

from undercut.bots.kernels import memory as m
from undercut.bots.kernels.compiler import Floats, Ints, kernel
from undercut.bots.kernels.options import KIND, KNOCK, going_gin
from undercut.bots.kernels.stakes import POINTS_A_UNIT

_NEARLY_WON = 5
_WINNING_KNOCK_MARGIN = 7 / POINTS_A_UNIT


@kernel
def best_option(memory: Ints, options: Ints, scores: Floats) -> int:
    """Gin, or else the best score.

    Near a certain win the networks overshoot, and would put off a knock that can't be bettered.
    """
    gin, best, knock = going_gin(memory, options), 0, -1
    if gin >= 0:
        return gin
    for index in range(len(options)):
        best = index if scores[index] > scores[best] else best
        if options[index, KIND] == KNOCK and (knock < 0 or scores[index] > scores[knock]):
            knock = index
    wins_game = knock >= 0 and memory[m.MY_NEED] <= _NEARLY_WON
    return knock if wins_game and scores[knock] > scores[best] - _WINNING_KNOCK_MARGIN else best
