"""A review's causes in a card player's words, for one reader. It loads no Numba."""

from msgspec.structs import asdict, replace

from undercut.review.blanks import Blanks
from undercut.review.report import DealReview, Decision
from undercut.review.sentences import ByReader, is_told_in_tenths, sentences_for


def worded(review: DealReview, reader: int | None) -> DealReview:
    """With each reason filled in for the person in that seat, or for an onlooker."""
    decisions = [replace(each, reason=reason_for(each, reader)) for each in review.decisions]
    return replace(review, decisions=decisions)


def reason_for(decision: Decision, reader: int | None) -> str:
    """Empty where there is nothing to explain."""
    cause = decision.cause
    if cause is None:
        return ""
    blanks, filled = Blanks(cause.upcard, is_told_in_tenths(cause)), []
    for sentence in sentences_for(decision.best, cause):
        if isinstance(sentence, ByReader):
            mine, theirs = reader == decision.seat, reader == 1 - decision.seat
            template = sentence.mover if mine else sentence.rival if theirs else sentence.onlooker
        else:
            template = sentence
        text = blanks.format(template, best=decision.best, **asdict(cause))
        filled.append(text[0].upper() + text[1:])
    return " ".join(filled)
