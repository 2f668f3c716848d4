"""What separates a knock from playing on, or from another knock."""

from undercut.bots.kernels.endings import GIN_WIN, KNOCK_WIN, UNDERCUT_LOSS, UNDERCUT_WIN
from undercut.review.causes import (
    Cause,
    Counts,
    Gin,
    Judgement,
    LastKnock,
    LowerKnock,
    Needs,
    Odds,
    Points,
    SureKnock,
    SurerWin,
    Undercut,
    WaitForGin,
    WaitToUndercut,
)
from undercut.review.explaining.comparison import Common, Comparison, needs_in
from undercut.review.explaining.counts import gin_cards, named
from undercut.review.outlook import Outlook
from undercut.rules.cards import CardSet
from undercut.rules.melds import deadwood
from undercut.rules.moves import BIG_GIN, Move

# Two chances that differ by less than this don't separate their moves.
_CLEARLY = 0.02


def gin(pair: Comparison) -> Gin | None:
    if pair.best.verb != "knock" or _left(pair, pair.best):
        return None
    rules, left = pair.view.rules, _left(pair, pair.other)
    if pair.best != BIG_GIN and pair.other.verb == "knock" and not left:
        return None
    bonus = rules.big_gin_bonus if pair.best == BIG_GIN else rules.gin_bonus
    return Gin(bonus * rules.multiplier_for(pair.view.first_upcard), left, **pair.common)


def cause(pair: Comparison) -> Cause | None:
    if pair.best.verb == pair.other.verb:
        left = Counts(_left(pair, pair.best), _left(pair, pair.other))
        return LowerKnock(left, **pair.common) if left.best < left.other else None
    if needs := _any_win_will_do(pair):
        common: Common = {**pair.common, "needs": needs}
        if pair.wins.best >= pair.wins.other + _CLEARLY:
            return SurerWin(pair.wins, **common)
        return _judgement(pair, is_disputed=pair.wins.best <= pair.wins.other)
    best, other = pair.outlooks
    # The forecaster isn't the grader. Unless the score explains it, it must see the gap too.
    if not pair.needs and best.points - other.points < pair.gap / 4:
        return _judgement(pair, is_disputed=True)
    plain = _for_knocking(pair) if pair.best.verb == "knock" else _for_waiting(pair)
    return plain or _judgement(pair, is_disputed=False)


def _judgement(pair: Comparison, is_disputed: bool) -> Judgement:
    knock, wait = pair.outlooks if pair.best.verb == "knock" else reversed(pair.outlooks)
    chances = knock.wins, knock.undercut, wait.wins, wait.loses
    odds = None if _is_dead(wait) else Odds(*(round(chance, 3) for chance in chances))
    return Judgement(is_disputed, odds, **pair.common)


def _any_win_will_do(pair: Comparison) -> Needs | None:
    """Where the knock would almost surely win the game, a larger win is no reason for anything."""
    needs, (best, other) = needs_in(pair.view), pair.outlooks
    knock = best if pair.best.verb == "knock" else other
    return needs if needs and needs.mover <= knock.stakes[KNOCK_WIN] / 2 else None


def _for_knocking(pair: Comparison) -> Cause | None:
    (knock, wait), left = pair.outlooks, _left(pair, pair.best)
    stake = round(knock.stakes[KNOCK_WIN])
    if _is_dead(wait):
        return LastKnock(left, pair.wins.best, stake, **pair.common)
    if knock.wins < wait.wins + _CLEARLY:
        return None
    return SureKnock(left, pair.wins, stake, round(wait.gin, 3), _points(pair), **pair.common)


def _for_waiting(pair: Comparison) -> Cause | None:
    """The gap is split into what each kind of ending gains over a knock that wins."""
    (wait, knock), left = pair.outlooks, _left(pair, pair.other)
    stake, cost = knock.stakes[KNOCK_WIN], knock.stakes[UNDERCUT_LOSS]
    by_safety = knock.undercut * (stake + cost) - wait.loses * (stake + wait.loses_by)
    by_gin = wait.gin * (wait.stakes[GIN_WIN] - stake)
    by_undercut = wait.chances[UNDERCUT_WIN] * (wait.stakes[UNDERCUT_WIN] - stake)
    most = max(by_safety, by_gin, by_undercut)
    if most <= 0:
        return None
    undercut, gin, points = round(knock.undercut, 3), round(wait.gin, 3), _points(pair)
    if most == by_safety:
        loses, loses_by, is_last = round(wait.loses, 3), round(wait.loses_by), _is_dead(wait)
        return Undercut(
            left, undercut, round(cost), loses, loses_by, is_last, points, **pair.common
        )
    if most == by_undercut:
        undercuts = round(wait.chances[UNDERCUT_WIN], 3)
        return WaitToUndercut(left, round(stake), undercut, undercuts, gin, points, **pair.common)
    cards = named(gin_cards(_kept(pair, pair.best), pair.known.unseen))
    gin_stake = round(wait.stakes[GIN_WIN])
    return WaitForGin(left, round(stake), undercut, gin, gin_stake, cards, points, **pair.common)


def _is_dead(outlook: Outlook) -> bool:
    return not outlook.wins and not outlook.loses


def _points(pair: Comparison) -> Points | None:
    """Only where a reader who subtracts them would get about the loss."""
    points = Points(*(round(each.points, 1) for each in pair.outlooks))
    apart = round(points.best) - round(points.other)
    agrees = apart > 0 and abs(apart - pair.gap) <= max(1.5, pair.gap / 3)
    return points if agrees and not pair.needs else None


def _kept(pair: Comparison, move: Move) -> CardSet:
    return pair.view.hand ^ move.card.bit if move.card else pair.view.hand


def _left(pair: Comparison, move: Move) -> int:
    return deadwood(_kept(pair, move))
