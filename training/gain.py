"""How a learner is faring against a frozen rival. The arena gives the published figures."""

from typing import NamedTuple

import numpy as np

from undercut.bots.kernels.compiler import Floats
from undercut.bots.kernels.stakes import POINTS_A_UNIT


class Gain(NamedTuple):
    """Seat 0's mean gain a deal, in points, with its 95% margin."""

    points: float
    margin: float

    def __str__(self) -> str:
        return f"{self.points:+.2f} ± {self.margin:.2f} points a deal"


def gain_of(results: Floats) -> Gain:
    deals, total, squares = results.astype(np.float64) + 1e-9
    mean = total / deals
    margin = 1.96 * np.sqrt(max(0, squares / deals - mean**2) / deals)
    return Gain(POINTS_A_UNIT * mean, POINTS_A_UNIT * margin)
