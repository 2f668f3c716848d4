"""What a review says."""

from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Literal

from msgspec import Struct

Verdict = Literal["best", "fine", "mistake", "blunder"]

# In points. Below NOISE, separately trained networks often disagree on which move is better:
# docs/review.md has the measurement.
NOISE = 2.0
BLUNDER = 6.0


class Decision(Struct):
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
    deal: int
    decisions: list[Decision]
    # By seat, leaving out a stand-in's moves.
    given_up: list[float]
    noise: float = NOISE


class Hint(Struct):
    move: str
    reason: str


def verdict_on(loss: float) -> Verdict:
    if loss >= NOISE:
        return "blunder" if loss >= BLUNDER else "mistake"
    return "fine" if loss else "best"


@cache
def reviewer() -> str:
    """Names the bots and the wording, so that a stored review is redone when they change."""
    here = Path(__file__).parent
    bots = here.with_name("bots")
    files = sorted([*here.glob("*.py"), *bots.rglob("*.py"), *bots.rglob("*.npz")])
    return sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]
