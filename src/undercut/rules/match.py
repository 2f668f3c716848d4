"""The score sheet: the deals so far, and who deals next."""

from typing import NamedTuple

from undercut.rules.deal import Result
from undercut.rules.scoring import Bonus, Scoring, scoring_for
from undercut.rules.settings import Rules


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

    @property
    def is_over(self) -> bool:
        return self.winner is not None or self.is_tied

    def after(self, result: Result) -> "Match":
        results = (*self.results, result)
        standing = self.scoring.after(self.scores, results)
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
    return Match(rules, scoring_for(rules), dealer)
