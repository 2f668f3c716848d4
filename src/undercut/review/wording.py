"""A review's causes in a card player's words. It loads no Numba."""

from msgspec.structs import replace

from undercut.review.causes import Deadwood
from undercut.review.report import DealReview, Decision


def worded(review: DealReview, reader: int | None) -> DealReview:
    """With each reason filled in for the person in that seat, or for an onlooker."""
    decisions = [replace(each, reason=reason_for(each, reader)) for each in review.decisions]
    return replace(review, decisions=decisions)


def reason_for(decision: Decision, reader: int | None) -> str:
    """Empty where there is nothing to explain."""
    if isinstance(decision.cause, Deadwood):
        return "The better move leaves {} deadwood, against {}.".format(*decision.cause.left)
    return "It is a matter of judgement." if decision.cause else ""
