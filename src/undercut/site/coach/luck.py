"""Splits a player's points into the cards and the play."""

from math import sqrt
from typing import Literal, NamedTuple

from undercut.store.grades import Totals

# How far the cards move one standard deal's points: their standard deviation.
SWING = 30


class Luck(NamedTuple):
    """In whole points. The four parts add up to `points`."""

    deals: int
    # The player's, less their rivals'.
    points: int
    cards: int
    own_play: int
    rivals_play: int
    # Hinted moves and a stand-in's.
    aided_play: int

    @property
    def usual_swing(self) -> int:
        """Two players in three have luck within this, either way."""
        return round(SWING * sqrt(self.deals))

    @property
    def verdict(self) -> Literal["unlucky", "even", "lucky"]:
        if abs(self.cards) <= self.usual_swing:
            return "even"
        return "lucky" if self.cards > 0 else "unlucky"


def luck_from(totals: Totals) -> Luck | None:
    """Faultless players would break even, so what neither side's losses explain is the cards."""
    if not totals.deals:
        return None
    play = -round(totals.given_up), round(totals.rival_gave_up), -round(totals.aided_gave_up)
    return Luck(totals.deals, totals.points, totals.points - sum(play), *play)
