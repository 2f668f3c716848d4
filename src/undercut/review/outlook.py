"""How a deal may end after a move."""

from typing import NamedTuple

from undercut.bots.forecasting import endings_left, forecast
from undercut.bots.kernels.endings import DEAD, GIN_WIN, UNDERCUT_LOSS, WINS
from undercut.bots.network_player import Candidates


class Outlook(NamedTuple):
    """For the seat that moves. Each tuple is by ending, in the order of `kernels.endings`."""

    chances: tuple[float, ...]
    # What the deal's winner would score.
    stakes: tuple[float, ...]

    @property
    def wins(self) -> float:
        return sum(self.chances[:WINS])

    @property
    def loses(self) -> float:
        return sum(self.chances[WINS:DEAD])

    @property
    def loses_by(self) -> float:
        """What the rival can expect to score if it wins the deal."""
        lost = zip(self.chances[WINS:DEAD], self.stakes[WINS:DEAD], strict=True)
        return sum(chance * stake for chance, stake in lost) / (self.loses or 1)

    @property
    def gin(self) -> float:
        return self.chances[GIN_WIN]

    @property
    def undercut(self) -> float:
        """The chance that this seat knocks and is undercut."""
        return self.chances[UNDERCUT_LOSS]

    @property
    def points(self) -> float:
        """The points that it can expect, less those that its rival can."""
        worths = [chance * stake for chance, stake in zip(self.chances, self.stakes, strict=True)]
        return sum(worths[:WINS]) - sum(worths[WINS:])


def outlooks_for(candidates: Candidates, unit: float) -> list[Outlook]:
    """One for each option. `unit` is the points in one of the network's units."""
    chances, points = forecast(candidates.rows, endings_left(candidates.memory, candidates.options))
    # Nothing teaches the network the points of an ending that can't happen.
    stakes = points.clip(0) * (chances > 0) * unit
    return [
        Outlook(tuple(each), tuple(stake))
        for each, stake in zip(chances.tolist(), stakes.tolist(), strict=True)
    ]
