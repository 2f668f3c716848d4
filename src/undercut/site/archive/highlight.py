"""The one move of a game that is most worth a player's second look."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from undercut.records.game import STAND_IN, GameRecord
from undercut.review.report import NOISE, DealReview, Decision


class Highlight(Struct):
    """One of the player's own decisions."""

    kind: Literal["best", "costliest"]
    deal: int
    # As in a decision, for a link to its place in the replay.
    index: int
    move: str
    upcard: str | None
    # What it gave up, or how far it was ahead of the next best move.
    points: float


def highlight_of(
    game: GameRecord, reviews: Iterable[DealReview], seat: int, has_won: bool
) -> Highlight | None:
    """A winner is shown their best move, and a loser their costliest, if it stands out."""
    own = [d for review in reviews for d in review.decisions if d.seat == seat]
    found = [
        _greatest(game, "best", [(_lead(d), d) for d in own if not d.mark]),
        _greatest(game, "costliest", [(d.loss, d) for d in own if d.mark != STAND_IN]),
    ]
    return next(filter(None, found if has_won else reversed(found)), None)


def _lead(decision: Decision) -> float:
    others = [loss for move, loss in decision.losses.items() if move != decision.move]
    return min(others, default=0.0) - decision.loss


def _greatest(
    game: GameRecord, kind: Literal["best", "costliest"], scored: list[tuple[float, Decision]]
) -> Highlight | None:
    points, decision = max(scored, key=lambda each: each[0], default=(0.0, None))
    if decision is None or points < NOISE:
        return None
    pile = game.deals[decision.deal - 1].positions(game.rules)[decision.index].pile
    upcard = pile[-1].text if pile else None
    return Highlight(kind, decision.deal, decision.index, decision.move, upcard, points)
