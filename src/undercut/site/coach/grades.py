"""What one deal's review says about one player."""

from collections.abc import Iterable

import msgspec

from undercut.records.game import DealRecord
from undercut.review.report import DealReview, Decision
from undercut.rules.deal import Result
from undercut.rules.settings import Rules
from undercut.site.coach.habits import slips_in
from undercut.store.grades import Grade

# Measured by benchmarks/placement.py, as the level's scale is.
DECISIONS_A_DEAL = 11
# Where one deal decides, only winning it counts, and the same play gives up less.
_ONE_DEAL_SCALE = 1.25


def choices(review: DealReview, seat: int) -> list[Decision]:
    """A forced move shows nothing of a player."""
    return [each for each in review.decisions if each.seat == seat and len(each.losses) > 1]


def grade_of(
    table_id: str,
    ended: float,
    rules: Rules,
    record: DealRecord,
    result: Result | None,
    review: DealReview,
    seat: int,
) -> Grade | None:
    """None if the player decided nothing by themselves. A resigned deal has no result."""
    every = choices(review, seat)
    if not (own := [each for each in every if not each.mark]):
        return None
    whole = len(every) if result else max(len(every), DECISIONS_A_DEAL)
    multiplier = rules.multiplier_for(record.start(rules).first_upcard)
    return Grade(
        table_id=table_id,
        deal=review.deal,
        ended=ended,
        weight=len(own) / whole,
        decisions=len(own),
        given_up=_lost_by(own),
        scale=(_ONE_DEAL_SCALE if rules.length == "deal" else 1) / multiplier,
        points=result and (result.points if result.winner == seat else -result.points),
        rival_gave_up=_lost_by(choices(review, 1 - seat)),
        aided_gave_up=_lost_by(each for each in every if each.mark),
        slips=msgspec.json.encode(slips_in(own)).decode(),
    )


def _lost_by(decisions: Iterable[Decision]) -> float:
    return round(sum(each.loss for each in decisions), 2)
