"""The cause of a loss, its habit, and which move is worth comparing with the best."""

from undercut.review.appraisal import Appraisal
from undercut.review.causes import (
    Cause,
    Deadwood,
    Feeds,
    Judgement,
    KnockCards,
    Needs,
    UnderTheCount,
)
from undercut.review.explaining import discards, draws, knocks
from undercut.review.explaining.comparison import Comparison, needs_in
from undercut.review.explaining.weighing import gap_at_level_score
from undercut.review.report import NOISE, Habit
from undercut.rules.knowledge import knowledge_of
from undercut.rules.melds import best_arrangement, deadwood_after_discards
from undercut.rules.moves import TAKE, Move
from undercut.rules.view import SeatView

# In points. So small a gap has no cause worth naming.
_TIE = 0.25
# The score is named if less than this share of the gap would be left without it.
_LEFT_AT_LEVEL = 0.5
_HEAVY_HAND = 30
# What a point of deadwood weighs, in points, with a player who is choosing a discard.
_LURE = 0.5
_HEAVIER = (Deadwood, KnockCards, UnderTheCount)


def cause_of(view: SeatView, appraisal: Appraisal, other: Move) -> Cause:
    pair = Comparison(view, knowledge_of(view), appraisal, other, None)
    if gin := knocks.gin(pair):
        return gin
    if pair.gap < _TIE:
        return Judgement(**pair.common)
    pair = pair._replace(needs=_needs(pair))
    if view.phase != "discard":
        cause = draws.cause(pair)
    elif "knock" in (pair.best.verb, other.verb):
        cause = knocks.cause(pair)
    else:
        cause = discards.cause(pair)
    return cause or Judgement(**pair.common)


def _needs(pair: Comparison) -> Needs | None:
    """Given only if the score accounts for the gap."""
    view, rules, needs = pair.view, pair.view.rules, needs_in(pair.view)
    # Until one deal could end the game, a shift with the score is only the networks' noise.
    reach = (rules.gin_bonus + _HEAVY_HAND) * rules.multiplier_for(view.first_upcard)
    if not needs or pair.gap < NOISE or min(needs) > reach:
        return None
    then = pair.appraisal.after_take
    best, other = (then if then and move == TAKE else move for move in (pair.best, pair.other))
    left = gap_at_level_score(view, best, other)
    return needs if left < min(_LEFT_AT_LEVEL * pair.gap, pair.gap - NOISE) else None


def habit_of(best: Move, move: Move, cause: Cause) -> Habit:
    """`cause` is that of the best against this move."""
    if move.verb not in ("discard", "knock"):
        return "draw"
    if best.verb != move.verb:
        return "knock_late" if best.verb == "knock" else "knock_early"
    if isinstance(cause, Feeds):
        return "feeding"
    is_heavier = isinstance(cause, _HEAVIER) and cause.left.other > cause.left.best
    return "high_cards" if is_heavier else "melds"


def most_tempting(view: SeatView, appraisal: Appraisal) -> Move | None:
    """What a player would weigh against the best move. None if that move is forced."""
    best, *others = appraisal.ranked()
    if view.phase != "discard" or not others:
        return others[0] if others else None
    after = deadwood_after_discards(view.hand)

    def left(move: Move) -> int:
        return after[move.card] if move.card else 0

    # To knock or not is the first question. The next is why not to shed more deadwood.
    if opposite := [move for move in others if move.verb != best.verb]:
        return opposite[0] if best.card else others[0]
    lightest = min(others, key=left)
    if left(lightest) <= left(best):
        return lightest
    loose = best_arrangement(view.hand).loose
    spare = [move for move in others if move.card in loose] or others
    return min(spare, key=lambda move: appraisal.losses[move] + _LURE * left(move))
