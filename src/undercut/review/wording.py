"""A review's causes in a card player's words, for one reader. It loads no Numba."""

from msgspec.structs import asdict, replace

from undercut.review.blanks import Blanks
from undercut.review.report import DealReview, Decision
from undercut.review.sentences import Aside, ByReader, is_told_in_tenths, sentences_for

# In characters. A hint shares a phone's screen with the whole table.
ROOM, HINT_ROOM = 210, 130


def worded(review: DealReview, reader: int | None) -> DealReview:
    """With each reason filled in for the person in that seat, or for an onlooker."""
    decisions = [replace(each, reason=reason_for(each, reader)) for each in review.decisions]
    return replace(review, decisions=decisions)


def reason_for(decision: Decision, reader: int | None, room: int = ROOM) -> str:
    """Empty where there is nothing to explain. Asides that go beyond `room` are left out."""
    cause = decision.cause
    if cause is None:
        return ""
    blanks, values = Blanks(cause.upcard, is_told_in_tenths(cause)), asdict(cause)

    def filled(sentence: str | ByReader) -> str:
        if isinstance(sentence, ByReader):
            mine, theirs = reader == decision.seat, reader == 1 - decision.seat
            sentence = sentence.mover if mine else sentence.rival if theirs else sentence.onlooker
        text = blanks.format(sentence, best=decision.best, **values)
        return text[0].upper() + text[1:]

    sentences = list(sentences_for(decision.best, cause))
    texts = [filled(each.sentence if isinstance(each, Aside) else each) for each in sentences]
    for index in reversed(range(len(texts))):
        if isinstance(sentences[index], Aside) and len(" ".join(texts)) > room:
            del texts[index]
    return " ".join(texts)
