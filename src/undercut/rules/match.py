"""The score sheet: who deals next, who has won, and the bonuses at the end."""

from typing import Literal, NamedTuple

from undercut.rules.deal import Result
from undercut.rules.settings import Rules


class Bonus(NamedTuple):
    """Points added when a match ends."""

    kind: Literal["shutout", "match", "deals"]
    seat: int
    points: int


class Match(NamedTuple):
    """The results and scores so far."""

    rules: Rules
    # Who deals the deal in play, or else the next one.
    dealer: int
    results: tuple[Result, ...] = ()
    # Deal points, and the bonuses too once there is a winner.
    scores: tuple[int, int] = (0, 0)
    winner: int | None = None
    bonuses: tuple[Bonus, ...] = ()

    def after(self, result: Result) -> "Match":
        results = (*self.results, result)
        if result.winner is None:
            return self._replace(results=results)
        winner = result.winner
        dealers = {"alternate": 1 - self.dealer, "winner": winner, "loser": 1 - winner}
        scores = _credit(self.scores, winner, result.points)
        match = Match(self.rules, dealers[self.rules.next_dealer], results, scores)
        if self.rules.goal is None:
            return match._replace(winner=winner)
        return match._won_by(winner) if scores[winner] >= self.rules.goal else match

    def _won_by(self, winner: int) -> "Match":
        deals_won = [sum(result.winner == seat for result in self.results) for seat in (0, 1)]
        shutout = self.rules.shutout_doubles and not deals_won[1 - winner]
        due = (
            Bonus("shutout", winner, self.scores[winner] if shutout else 0),
            Bonus("match", winner, self.rules.match_bonus),
            *(Bonus("deals", seat, deals_won[seat] * self.rules.deal_bonus) for seat in (0, 1)),
        )
        scores = self.scores
        for bonus in due:
            scores = _credit(scores, bonus.seat, bonus.points)
        bonuses = tuple(bonus for bonus in due if bonus.points)
        return self._replace(scores=scores, winner=winner, bonuses=bonuses)


def _credit(scores: tuple[int, int], seat: int, points: int) -> tuple[int, int]:
    return (scores[0], scores[1] + points) if seat else (scores[0] + points, scores[1])
