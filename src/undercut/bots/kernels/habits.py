"""A reading: what a seat has made of its rival's habits. Trained weights depend on the order."""

from typing import NamedTuple

from undercut.bots.kernels.compiler import Floats, kernel
from undercut.bots.kernels.feature_names import FEATURES
from undercut.bots.kernels.stakes import EDGES


class RivalHabits(NamedTuple):
    """Each is from 0 to 1."""

    # Plays its cards as a trained network does.
    plans: float
    # Does that, and also weighs each knock against waiting: a strong player.
    judges_knocks: float
    # Sheds for the least deadwood, and looks no further.
    is_greedy: float
    # How far it holds cards that may meld, keeps back those that we want, and errs.
    hope: float
    caution: float
    slips: float
    # How readily it takes a low upcard that melds nothing.
    grabs: float
    # The most deadwood that it knocks with, as a share of ten, on its 3rd, 6th and 10th turn.
    knocks_early: float
    knocks_midway: float
    knocks_late: float


HABITS = len(RivalHabits._fields)
PLANS, JUDGES_KNOCKS, KNOCKS_MIDWAY = map(
    RivalHabits._fields.index, ("plans", "judges_knocks", "knocks_midway")
)
# A reading has each habit from -1 to 1, then how much has been seen. It starts as zeros.
SEEN = HABITS
READING = SEEN + 1
# The reader's rows end with the reading.
READER_FEATURES = FEATURES + READING


@kernel
def share_of(reading: Floats, habit: int) -> float:
    return float((reading[habit] + 1) / 2)


@kernel
def edge_over(reading: Floats) -> int:
    """How much the better of such a rival we are, for `match_chances`."""
    plans = share_of(reading, PLANS)
    over_thumb = (1 - plans) * (1 + share_of(reading, KNOCKS_MIDWAY)) / 2
    over_planner = max(0.0, plans - share_of(reading, JUDGES_KNOCKS)) / 4
    return round((EDGES - 1) * (over_thumb + over_planner))


@kernel
def readout_for(readouts: Floats, reading: Floats) -> Floats:
    """The beliefs' readout for one rival: the first, plus one for each part of the reading."""
    readout: Floats = readouts[0].copy()
    for part in range(1, len(readouts)):
        for row in range(readout.shape[0]):
            for unit in range(readout.shape[1]):
                readout[row, unit] += reading[part - 1] * readouts[part, row, unit]
    return readout
