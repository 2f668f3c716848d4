"""How deals add up to a game. A match is given one of these."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

from undercut.rules.deal import Result
from undercut.rules.settings import Rules


class Bonus(NamedTuple):
    """Points added at the end of a match."""

    kind: Literal["shutout", "match", "deals"]
    seat: int
    points: int


class Standing(NamedTuple):
    """Where a game stands. The scores include the bonuses."""

    scores: tuple[int, int]
    winner: int | None = None
    bonuses: tuple[Bonus, ...] = ()
    is_tied: bool = False


class Scoring(Protocol):
    """One way of keeping the score."""

    def after(self, scores: tuple[int, int], results: Sequence[Result]) -> Standing:
        """`scores` are from before the last of `results`."""


class OneDeal(NamedTuple):
    """The first deal that scores decides the game."""

    def after(self, scores: tuple[int, int], results: Sequence[Result]) -> Standing:
        last = results[-1]
        return Standing(_credit(scores, last.winner, last.points), last.winner)


class FixedDeals(NamedTuple):
    """The higher score after this many deals wins, dead ones included."""

    deals: int

    def after(self, scores: tuple[int, int], results: Sequence[Result]) -> Standing:
        first, second = scores = _credit(scores, results[-1].winner, results[-1].points)
        if len(results) < self.deals:
            return Standing(scores)
        if first == second:
            return Standing(scores, is_tied=True)
        return Standing(scores, int(second > first))


class ToTarget(NamedTuple):
    """The first to reach the target wins, and then the bonuses are added."""

    rules: Rules

    def after(self, scores: tuple[int, int], results: Sequence[Result]) -> Standing:
        rules, winner = self.rules, results[-1].winner
        scores = _credit(scores, winner, results[-1].points)
        if winner is None or scores[winner] < rules.target:
            return Standing(scores)
        deals_won = [sum(result.winner == seat for result in results) for seat in (0, 1)]
        shutout = rules.shutout_doubles and not deals_won[1 - winner]
        due = (
            Bonus("shutout", winner, scores[winner] if shutout else 0),
            Bonus("match", winner, rules.match_bonus),
            *(Bonus("deals", seat, deals_won[seat] * rules.deal_bonus) for seat in (0, 1)),
        )
        for bonus in due:
            scores = _credit(scores, bonus.seat, bonus.points)
        return Standing(scores, winner, tuple(bonus for bonus in due if bonus.points))


def scoring_for(rules: Rules) -> Scoring:
    if rules.deals:
        return FixedDeals(rules.deals)
    return OneDeal() if rules.goal is None else ToTarget(rules)


def _credit(scores: tuple[int, int], seat: int | None, points: int) -> tuple[int, int]:
    return scores[0] + points * (seat == 0), scores[1] + points * (seat == 1)
