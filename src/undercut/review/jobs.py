"""The same as `grading`, for a server to hand to its workers without loading Numba itself."""

from undercut.records.game import DealRecord
from undercut.review.report import DealReview, Decision, Hint
from undercut.rules.hollywood import Hollywood
from undercut.rules.moves import Move
from undercut.rules.settings import Rules
from undercut.rules.view import SeatView


def review_deal(
    rules: Rules,
    number: int,
    record: DealRecord,
    scores: tuple[int, int],
    hollywood: Hollywood | None = None,
) -> DealReview:
    from undercut.review import grading

    return grading.review_deal(rules, number, record, scores, hollywood)


def grade(view: SeatView, move: Move) -> Decision:
    from undercut.review import grading

    return grading.grade(view, move)


def hint_for(view: SeatView) -> Hint:
    from undercut.review import grading

    return grading.hint_for(view)
