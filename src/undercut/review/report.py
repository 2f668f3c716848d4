"""What a review says."""

from typing import Literal

from msgspec import Struct

Verdict = Literal["best", "fine", "mistake", "blunder"]

# In points. Below NOISE, separately trained networks often disagree on which move is better:
# docs/review.md has the measurement.
NOISE = 2.0
BLUNDER = 6.0


class Decision(Struct):
    """One move, with its grade."""

    deal: int
    seat: int
    # Which of the deal's moves this is, from 0.
    index: int
    move: str
    best: str
    loss: float
    verdict: Verdict
    # Given for mistakes and blunders.
    reason: str
    # "stand-in", "hint" or "".
    mark: str
    # The points that this seat could expect from the deal, by the best move.
    expected: float
    # The loss for every legal move.
    losses: dict[str, float]


class DealReview(Struct):
    """The grades for one deal."""

    deal: int
    decisions: list[Decision]
    # By seat, leaving out a stand-in's moves.
    given_up: list[float]
    noise: float = NOISE


class Hint(Struct):
    """The best move, and why."""

    move: str
    reason: str


def verdict_on(loss: float) -> Verdict:
    if loss >= NOISE:
        return "blunder" if loss >= BLUNDER else "mistake"
    return "fine" if loss else "best"


def reviewer() -> str:
    """Names the bots and the wording. A stored review by any other name is redone.

    Change it whenever a review would come out differently.
    """
    return "53f4ec37aeed"
