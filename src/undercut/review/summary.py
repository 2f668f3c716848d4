"""A review as text."""

from collections.abc import Iterator, Sequence

from undercut.records.game import STAND_IN
from undercut.review.report import DealReview
from undercut.rules.moves import move_named


def summary_lines(names: Sequence[str], reviews: Sequence[DealReview]) -> Iterator[str]:
    for seat, name in enumerate(names):
        given_up = [review.given_up[seat] for review in reviews]
        yield f"{name} gave up {sum(given_up) / max(1, len(given_up)):.1f} points a deal."
        yield "  By deal: " + ", ".join(f"{points:.1f}" for points in given_up)
        mistakes = [
            decision
            for review in reviews
            for decision in review.decisions
            if decision.seat == seat and decision.reason and decision.mark != STAND_IN
        ]
        for each in sorted(mistakes, key=lambda decision: -decision.loss)[:3]:
            yield (
                f"  Deal {each.deal}, move {each.index + 1}: {_spoken(each.move)} gave up "
                f"{each.loss:.1f}. Better: {_spoken(each.best)}."
            )
            yield f"    {each.reason}"


def _spoken(text: str) -> str:
    move = move_named(text)
    return f"{move.verb} {move.card.label}" if move.card else move.verb
