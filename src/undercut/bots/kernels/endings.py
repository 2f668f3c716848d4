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
_WITHOUT_KNOCKS = 1 << GIN_WIN | 1 << GIN_LOSS | 1 << DEAD


@kernel
def possible_endings(memory: Ints, kind: int, card: int) -> int:
    """A bit for each way that is left open after this option."""
    is_gin = kind in (KNOCK, SHED) and deadwood(kept_after(memory, kind, card)) == 0
    if kind == KNOCK:
        return 1 << GIN_WIN if is_gin else 1 << KNOCK_WIN | 1 << UNDERCUT_LOSS
    if kind == SHED and is_last_discard(memory):
        return 1 << DEAD
    if memory[m.LIMIT] == 0:
        return _WITHOUT_KNOCKS
    # The expert never passes up gin, so a seat that has kept it back knocks on its next turn.
    return _WITHOUT_KNOCKS | 1 << UNDERCUT_WIN if is_gin else (1 << ENDINGS) - 1
