"""How deals add up to a game. A match is given one of these."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, Protocol

from undercut.rules.deal import Result
from undercut.rules.hollywood import Column, Hollywood, Pair, credit
from undercut.rules.settings import Rules


class Bonus(NamedTuple):
    """Points added at the end of a match, or of one of Hollywood's games."""

    kind: Literal["shutout", "match", "deals"]
    seat: int
    points: int
    game: int | None = None


class Standing(NamedTuple):
    """Where a game stands. Once it is over, the scores include the bonuses."""

    scores: Pair
    winner: int | None = None
    bonuses: tuple[Bonus, ...] = ()
    is_tied: bool = False
    hollywood: Hollywood | None = None


class Scoring(Protocol):
    """One way of keeping the score."""

    def after(self, before: Standing, results: Sequence[Result]) -> Standing:
        """`before` is from before the last of `results`."""


class OneDeal(NamedTuple):
    """The first deal that scores decides the game."""

    def after(self, before: Standing, results: Sequence[Result]) -> Standing:
        last = results[-1]
        return Standing(credit(before.scores, last.winner, last.points), last.winner)


class FixedDeals(NamedTuple):
    """The higher score after this many deals wins, dead ones included."""

    deals: int

    def after(self, before: Standing, results: Sequence[Result]) -> Standing:
        first, second = scores = credit(before.scores, results[-1].winner, results[-1].points)
        if len(results) < self.deals:
            return Standing(scores)
        if first == second:
            return Standing(scores, is_tied=True)
        return Standing(scores, int(second > first))


class ToTarget(NamedTuple):
    """The first to reach the target wins, and then the bonuses are added."""

    rules: Rules

    def after(self, before: Standing, results: Sequence[Result]) -> Standing:
        winner = results[-1].winner
        scores = credit(before.scores, winner, results[-1].points)
        if winner is None or scores[winner] < self.rules.target:
            return Standing(scores)
        first, second = (sum(result.winner == seat for result in results) for seat in (0, 1))
        bonuses = _bonuses_for(self.rules, Column(scores, (first, second)))
        return Standing(with_bonuses(scores, bonuses), winner, bonuses)


class ThreeGames(NamedTuple):
    """Hollywood. Once all three have closed, the higher total wins, or else the most games."""

    rules: Rules

    def after(self, before: Standing, results: Sequence[Result]) -> Standing:
        last, target, sheet = results[-1], self.rules.target, before.hollywood or Hollywood()
        if last.winner is not None:
            sheet = sheet.after(last.winner, last.points, target)
        first, second = (sum(column.points[seat] for column in sheet.columns) for seat in (0, 1))
        bonuses = tuple(
            bonus._replace(game=game)
            for game, column in enumerate(sheet.columns)
            for bonus in _bonuses_for(self.rules, column)
        )
        if sheet.open_games(target):
            return Standing((first, second), None, bonuses, hollywood=sheet)
        totals = with_bonuses((first, second), bonuses)
        winners = [column.winner(target) for column in sheet.columns]
        winner = max((0, 1), key=lambda seat: (totals[seat], winners.count(seat)))
        return Standing(totals, winner, bonuses, hollywood=sheet)


def scoring_for(rules: Rules) -> Scoring:
    if rules.deals:
        return FixedDeals(rules.deals)
    if rules.hollywood:
        return ThreeGames(rules)
    return OneDeal() if rules.goal is None else ToTarget(rules)


def with_bonuses(scores: Pair, bonuses: Iterable[Bonus]) -> Pair:
    for bonus in bonuses:
        scores = credit(scores, bonus.seat, bonus.points)
    return scores


def _bonuses_for(rules: Rules, game: Column) -> tuple[Bonus, ...]:
    """None until it has been won."""
    if (winner := game.winner(rules.target)) is None:
        return ()
    shutout = rules.shutout_doubles and not game.deals[1 - winner]
    due = (
        Bonus("shutout", winner, game.points[winner] if shutout else 0),
        Bonus("match", winner, rules.match_bonus),
        *(Bonus("deals", seat, game.deals[seat] * rules.deal_bonus) for seat in (0, 1)),
    )
    return tuple(bonus for bonus in due if bonus.points)
