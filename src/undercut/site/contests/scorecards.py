"""One side of one game, to be set beside another's on the same cards. Pure."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from undercut.review.report import DealReview
from undercut.rules.deal import Result, ResultKind
from undercut.table.state import Table

Outcome = Literal["won", "lost", "tied", "resigned", "abandoned"]


class DealLine(NamedTuple):
    """A deal that was played to its end."""

    kind: ResultKind
    # Below zero when the bot scored them.
    points: int
    has_won: bool
    # None until it is graded.
    given_up: float | None


class Scorecard(NamedTuple):
    """A game against a bot that is over, from the other seat."""

    outcome: Outcome
    score: int
    bot_score: int
    lines: list[DealLine]
    # The seat's moves, and those of them that a hint or a stand-in made.
    moves: int = 0
    helped: int = 0

    @property
    def margin(self) -> int:
        return self.score - self.bot_score

    @property
    def is_graded(self) -> bool:
        return all(line.given_up is not None for line in self.lines)

    @property
    def is_mostly_helped(self) -> bool:
        return 2 * self.helped > self.moves

    @property
    def given_up(self) -> float:
        return self.given_up_in(len(self.lines))

    def given_up_in(self, first_deals: int) -> float:
        return round(sum(line.given_up or 0.0 for line in self.lines[:first_deals]), 1)


def scorecard_of(table: Table, seat: int, reviews: Mapping[int, DealReview]) -> Scorecard:
    """`reviews` are by deal, and some may be missing."""
    assert table.ending
    reason, scores = table.ending.reason, table.ending.scores
    outcome = outcome_for(seat, table.winner)
    if reason != "score":
        outcome = "resigned" if reason == "resigned" else "abandoned"
    given_up = {deal: review.given_up[seat] for deal, review in reviews.items()}
    marks = [d.mark for review in reviews.values() for d in review.decisions if d.seat == seat]
    lines = lines_of(table.game.match.results, seat, given_up)
    helped = sum(map(bool, marks))
    return Scorecard(outcome, scores[seat], scores[1 - seat], lines, len(marks), helped)


def outcome_for(seat: int, winner: int | None) -> Outcome:
    return "tied" if winner is None else "won" if winner == seat else "lost"


def lines_of(results: Sequence[Result], seat: int, given_up: Mapping[int, float]) -> list[DealLine]:
    return [
        DealLine(kind, points if winner == seat else -points, winner == seat, given_up.get(deal))
        for deal, (kind, _, winner, points) in enumerate(results, 1)
    ]
