"""The ways that a deal can end for a seat, in the order that the forecaster gives them."""

from undercut.bots.kernels import memory as m
from undercut.bots.kernels.compiler import Ints, kernel
from undercut.bots.kernels.deadwood import deadwood
from undercut.bots.kernels.options import KNOCK, SHED, kept_after
from undercut.bots.kernels.referee import is_last_discard

# The seat wins by the first three and loses by the next, which are the same from the other side.
# To win by an undercut is to have let the rival knock.
KNOCK_WIN, GIN_WIN, UNDERCUT_WIN, KNOCK_LOSS, GIN_LOSS, UNDERCUT_LOSS, DEAD = range(7)
WINS, ENDINGS = 3, 7


@kernel
def possible_endings(memory: Ints, kind: int, card: int) -> int:
    """A bit for each way that the rules leave open after this option."""
    if kind == KNOCK:
        is_gin = deadwood(kept_after(memory, kind, card)) == 0
        return 1 << GIN_WIN if is_gin else 1 << KNOCK_WIN | 1 << UNDERCUT_LOSS
    if kind == SHED and is_last_discard(memory):
        return 1 << DEAD
    if memory[m.LIMIT] == 0:
        return 1 << GIN_WIN | 1 << GIN_LOSS | 1 << DEAD
    return (1 << ENDINGS) - 1
