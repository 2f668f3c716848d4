"""Finds what separates the best move from another."""

from undercut.review.appraisal import Appraisal
from undercut.review.causes import Cause, Deadwood, Judgement
from undercut.review.report import Habit
from undercut.rules.melds import deadwood_after_discards
from undercut.rules.moves import Move
from undercut.rules.view import SeatView


def cause_of(view: SeatView, appraisal: Appraisal, other: Move) -> Cause:
    best, after = appraisal.best, deadwood_after_discards(view.hand)
    if best.card and other.card and after[best.card] < after[other.card]:
        return Deadwood(other.text, appraisal.losses[other], (after[best.card], after[other.card]))
    return Judgement(other.text, appraisal.losses[other])


def habit_of(view: SeatView, appraisal: Appraisal, move: Move) -> Habit:
    best = appraisal.best
    if view.phase != "discard":
        return "draw"
    if best.verb != move.verb:
        return "knock_late" if best.verb == "knock" else "knock_early"
    if move.verb == "discard" and best.card and move.card:
        if appraisal.danger[move.card] > appraisal.danger[best.card] + 0.1:
            return "feeding"
        if best.card.value > move.card.value + 1:
            return "high_cards"
    return "melds"
