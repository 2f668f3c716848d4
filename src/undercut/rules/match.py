"""The score sheet: the deals so far, and who deals next."""

from typing import NamedTuple

from undercut.rules.deal import Deal, Result
from undercut.rules.hollywood import Hollywood
from undercut.rules.scoring import Bonus, Scoring, Standing, scoring_for
from undercut.rules.settings import Rules
from undercut.rules.view import PastDeal, SeatView


class Match(NamedTuple):
    """A game between deals. Its scoring says what they add up to, and when it is won."""

    rules: Rules
    scoring: Scoring
    # Who deals the deal in play, or else the next one.
    dealer: int
    results: tuple[Result, ...] = ()
    # Deal points, and the bonuses too once there is a winner.
    scores: tuple[int, int] = (0, 0)
    winner: int | None = None
    bonuses: tuple[Bonus, ...] = ()
    # Over, with no winner.
    is_tied: bool = False
    hollywood: Hollywood | None = None

    @property
    def is_over(self) -> bool:
        return self.winner is not None or self.is_tied

    def view(self, deal: Deal, seat: int, past: tuple[PastDeal, ...] = ()) -> SeatView:
        """A deal that is played at this score."""
        return deal.view(seat, self.scores, past, self.hollywood)

    def after(self, result: Result) -> "Match":
        results = (*self.results, result)
        standing = self.scoring.after(Standing(self.scores, hollywood=self.hollywood), results)
        return self._replace(
            dealer=self._next_dealer(result), results=results, **standing._asdict()
        )

    def _next_dealer(self, result: Result) -> int:
        if self.rules.deals:
            return 1 - self.dealer
        if result.winner is None:
            return self.dealer
        dealers = {
            "alternate": 1 - self.dealer,
            "winner": result.winner,
            "loser": 1 - result.winner,
        }
        return dealers[self.rules.next_dealer]


def start_match(rules: Rules, dealer: int) -> Match:
    sheet = Hollywood() if rules.hollywood else None
    return Match(rules, scoring_for(rules), dealer, hollywood=sheet)
