"""The chance of each ending after an option, and its points, if the expert plays both seats."""

from functools import cache
from typing import NamedTuple

import numpy as np

from undercut.bots.kernels.compiler import Floats, Ints
from undercut.bots.kernels.endings import DEAD, ENDINGS, possible_endings
from undercut.bots.network import Layers, outputs
from undercut.bots.weight_files import FORECASTER, load_arrays

# Each ending's log odds, then the points of each but the dead one.
FORECASTER_OUTPUTS = ENDINGS + DEAD


class Forecasts(NamedTuple):
    """A row for each option, and a column for each ending."""

    chances: Floats
    # What the deal's winner would score, in units of `POINTS_A_UNIT` before any doubling.
    points: Floats


@cache
def _forecaster() -> Layers:
    return load_arrays(FORECASTER)


def forecast(rows: Floats, possible: Ints) -> Forecasts:
    """The rows must be described with the beliefs of the expert's first network."""
    return forecasts_from(outputs(_forecaster(), rows), possible)


def endings_left(memory: Ints, options: Ints) -> Ints:
    return np.array([possible_endings(memory, kind, card) for kind, card in options.tolist()])


def forecasts_from(raw: Floats, possible: Ints) -> Forecasts:
    """`possible` is each option's `possible_endings`."""
    is_possible = possible[:, None] >> np.arange(ENDINGS) & 1
    log_odds = np.where(is_possible, raw[:, :ENDINGS], -np.inf)
    odds = np.exp(log_odds - log_odds.max(axis=1, keepdims=True))
    points = np.zeros_like(odds)
    points[:, :DEAD] = raw[:, ENDINGS:]
    return Forecasts(odds / odds.sum(axis=1, keepdims=True), points)
