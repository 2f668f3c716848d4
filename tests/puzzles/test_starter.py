"""The shipped puzzles are what they claim to be. To remake them: python scripts/make_puzzles.py"""

import subprocess
import sys
from collections import Counter

import msgspec
import pytest

from tests.rules.brute_force import least_deadwood
from undercut.bots import endgame
from undercut.bots.weight_files import PLAIN
from undercut.review.appraisal import appraise
from undercut.review.causes import Judgement
from undercut.review.grading import grade
from undercut.review.report import GRADER_VERSION
from undercut.rules.cards import cards_in
from undercut.rules.moves import move_named
from undercut.site.puzzles.making import MARGIN, SECOND_MARGIN
from undercut.site.puzzles.puzzle import THEME_OF, situation_of
from undercut.site.puzzles.self_play import find_puzzles
from undercut.site.puzzles.starter import starter_puzzles
from undercut.site.puzzles.views import answer_to

PUZZLES = list(starter_puzzles().values())
STALE = "The starter stock is out of date: run python scripts/make_puzzles.py"


def is_about(ours, theirs):
    """Machines round differently."""
    if isinstance(ours, dict):
        return ours.keys() == theirs.keys() and all(is_about(ours[k], theirs[k]) for k in ours)
    if isinstance(ours, list | tuple) and isinstance(theirs, list | tuple):
        return len(ours) == len(theirs) and all(map(is_about, ours, theirs))
    if isinstance(ours, float) and isinstance(theirs, float):
        return ours == pytest.approx(theirs, abs=0.015 if abs(ours) < 1 else 0.15)
    return ours == theirs


def agrees(puzzle, move):
    now, kept = grade(puzzle.situation.view(), move_named(move)), puzzle.decision(move)
    return is_about(*(msgspec.to_builtins([d.best, d.losses, d.cause]) for d in (now, kept)))


def test_the_grader_still_agrees():
    assert {puzzle.grader for puzzle in PUZZLES} == {GRADER_VERSION}, STALE
    moves = [(puzzle, puzzle.trap) for puzzle in PUZZLES]
    moves += [(puzzle, move) for puzzle in PUZZLES[::8] for move in puzzle.faults]
    changed = {puzzle.id for puzzle, move in moves if not agrees(puzzle, move)}
    # Rounding can tip a number that stands at a threshold, or a choice in a playout.
    assert len(changed) <= 3, STALE


def test_the_check_of_agreement_can_fail():
    puzzle = next(each for each in PUZZLES if each.situation.stock > endgame.STOCK)
    dearer = [msgspec.structs.replace(each, loss=each.loss * 1.1) for each in puzzle.options]
    assert not agrees(msgspec.structs.replace(puzzle, options=dearer), puzzle.trap)


def test_each_has_one_clearly_best_move_by_both_networks():
    for puzzle in PUZZLES:
        assert sorted(puzzle.losses) == sorted(puzzle.situation.legal)
        assert [move for move, loss in puzzle.losses.items() if loss < MARGIN] == [puzzle.best]
        second = appraise(puzzle.situation.view(), PLAIN).losses
        close = [move.text for move, loss in second.items() if loss < SECOND_MARGIN - 0.02]
        assert close == [puzzle.best]


def test_counting_deadwood_answers_none_of_them():
    for puzzle in PUZZLES[::3]:
        view, best = puzzle.situation.view(), move_named(puzzle.best)
        hand = cards_in(view.hand)
        if view.phase != "discard":
            swaps = [[view.upcard, *(c for c in hand if c is not out)] for out in hand]
            is_lower = min(map(least_deadwood, swaps)) < least_deadwood(hand)
            assert is_lower != (best.verb == "take")
            continue
        cards = {move.card for move in view.legal}
        left = {card: least_deadwood([c for c in hand if c is not card]) for card in cards}
        if THEME_OF[puzzle.shelf.lesson] == "knock":
            assert {best.verb, puzzle.trap.split()[0]} == {"knock", "discard"}
            assert best.verb == "discard" or left[best.card] > 0
        else:
            assert left[best.card] > min(left.values())


def test_every_move_is_explained_by_a_plain_cause():
    for puzzle in PUZZLES:
        for move in puzzle.situation.legal:
            answer = answer_to(puzzle, move, None)
            assert answer.is_right == (move == puzzle.best)
            assert answer.decision.reason
            assert not isinstance(answer.decision.cause, Judgement)


def test_a_theme_doesnt_tell_the_answer():
    verbs = Counter((THEME_OF[each.shelf.lesson], each.best.split()[0]) for each in PUZZLES)
    both = [("draw", "draw"), ("draw", "take"), ("knock", "knock"), ("knock", "discard")]
    assert min(verbs[each] for each in both) >= 6


def test_a_situation_keeps_the_whole_view():
    assert all(situation_of(each.situation.view()) == each.situation for each in PUZZLES)


def test_they_come_from_self_play():
    shelves = {puzzle.shelf for puzzle in PUZZLES}
    made = {puzzle.id for puzzle in find_puzzles(0, 10, shelves)}
    assert len(made & starter_puzzles().keys()) >= 5


def test_marking_loads_no_kernels():
    script = """
import sys
from undercut.site.puzzles import practice, starter, views
for puzzle in starter.starter_puzzles().values():
    views.answer_to(puzzle, puzzle.trap, None)
sys.exit("numba" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
