"""Decides whether a position is a puzzle, and grades its every move. It loads Numba."""

from collections.abc import Collection
from hashlib import sha256

import msgspec
from msgspec.structs import replace

from undercut.bots.weight_files import PLAIN
from undercut.review.appraisal import Appraisal, appraise
from undercut.review.causes import Cause, Feeds, Judgement
from undercut.review.grading import grade
from undercut.review.report import GRADER_VERSION, Decision
from undercut.rules.melds import best_arrangement, deadwood, deadwood_after_discards
from undercut.rules.moves import TAKE, Move
from undercut.rules.view import SeatView
from undercut.site.puzzles.difficulty import level_of
from undercut.site.puzzles.puzzle import Fault, Lesson, Puzzle, Shelf, Situation, situation_of

# In points, over every other move: by the expert, and by `plain`, which was trained apart.
MARGIN = 2.5
SECOND_MARGIN = 1.0
# The chance of gin that makes waiting a real temptation.
_TEMPTING_GIN = 0.2
# How much likelier to help the rival a card must be, for a person to be expected to see it.
_PLAINLY_RISKIER = 0.15


def puzzle_in(view: SeatView, appraisal: Appraisal, wanted: Collection[Shelf]) -> Puzzle | None:
    """None unless it is a puzzle for one of those shelves. The cheap tests come first."""
    margin = margin_of(appraisal)
    trap = trap_in(view, appraisal) if margin >= MARGIN else None
    if trap is None:
        return None
    if _seems_to_break_a_meld(view, appraisal.best):
        return None
    lessons = _lessons_possible(appraisal.best, trap)
    if not any(shelf.lesson in lessons for shelf in wanted):
        return None
    level = level_of(view, appraisal.best, margin)
    if not any(Shelf(lesson, level) in wanted for lesson in lessons):
        return None
    second = appraise(view, PLAIN)
    if second.best != appraisal.best or margin_of(second) < SECOND_MARGIN:
        return None
    trapped = grade(view, trap)
    shelf = _shelf_for(lessons, level, trapped)
    if shelf not in wanted or _is_faint(trapped.cause):
        return None
    puzzle = graded(view, trap)
    is_plain = not any(isinstance(fault.cause, Judgement) for fault in puzzle.faults.values())
    return replace(puzzle, shelf=shelf) if is_plain else None


def graded(view: SeatView, trap: Move) -> Puzzle:
    situation = situation_of(view)
    decisions = [grade(view, move) for move in view.legal]
    return Puzzle(
        id=_id_of(situation),
        grader=GRADER_VERSION,
        situation=situation,
        options=decisions[0].options,
        faults={d.move: Fault(d.cause, d.habit) for d in decisions if d.move != d.best},
        trap=trap.text,
    )


def _id_of(situation: Situation) -> str:
    """Players' tries are stored by id, so a rule that isn't in use mustn't change it."""
    fields = msgspec.to_builtins(situation)
    if not situation.rules.hollywood:
        del fields["rules"]["hollywood"]
    return sha256(msgspec.json.encode(fields)).hexdigest()[:12]


def margin_of(appraisal: Appraisal) -> float:
    """What the second-best move loses. A forced move has no margin."""
    others = [loss for move, loss in appraisal.losses.items() if move != appraisal.best]
    return min(others, default=0.0)


def trap_in(view: SeatView, appraisal: Appraisal) -> Move | None:
    """The wrong move that counting deadwood suggests. None if counting finds the answer."""
    best, *others = appraisal.ranked()
    if view.phase != "discard":
        return others[0] if _taking_lowers_deadwood(view) != (best == TAKE) else None
    left = deadwood_after_discards(view.hand)
    if best.card is None or (best.verb == "knock" and left[best.card] == 0):
        return None
    if best.verb == "knock":
        # A knock and a wait keep the same deadwood, so counting can't tell them apart.
        wait = next(move for move in others if move.verb == "discard")
        return wait if appraisal.outlooks[wait].gin >= _TEMPTING_GIN else None
    least = min(left[move.card] for move in view.legal if move.card)
    lowest = [move for move in others if move.card and left[move.card] == least]
    if knocks := [move for move in lowest if move.verb == "knock"]:
        return knocks[0]
    return lowest[0] if left[best.card] > least else None


def _taking_lowers_deadwood(view: SeatView) -> bool:
    assert view.upcard
    left = deadwood_after_discards(view.hand | view.upcard.bit)
    return min(left[card] for card in left if card is not view.upcard) < deadwood(view.hand)


def _seems_to_break_a_meld(view: SeatView, best: Move) -> bool:
    """The page shows one arrangement of the hand, and no cause explains a change of melds."""
    melds = best_arrangement(view.hand).melds
    return any(best.card in meld and len(meld) == 3 for meld in melds)


def _is_faint(cause: Cause | None) -> bool:
    if not isinstance(cause, Feeds):
        return False
    chances = cause.gins or cause.dangers
    return chances is None or chances.other - chances.best < _PLAINLY_RISKIER


def _lessons_possible(best: Move, trap: Move) -> tuple[Lesson, ...]:
    if best.card is None:
        return ("take",) if best == TAKE else ("draw",)
    if best.verb != trap.verb:
        return ("knock_late",) if best.verb == "knock" else ("knock_early",)
    return ("feeding", "melds")


def _shelf_for(lessons: tuple[Lesson, ...], level: int, trapped: Decision) -> Shelf | None:
    """Between two discards, only the trap's cause tells the lesson."""
    found = [lesson for lesson in lessons if len(lessons) == 1 or lesson == trapped.habit]
    return Shelf(found[0], level) if found else None
