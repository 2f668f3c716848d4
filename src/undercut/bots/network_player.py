"""Plays by scoring each option with a network."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from undercut.bots import endgame
from undercut.bots.chance import chance_for
from undercut.bots.kernels import memory as m
from undercut.bots.kernels import options as o
from undercut.bots.kernels.beliefs import believe
from undercut.bots.kernels.compiler import Floats, Ints
from undercut.bots.kernels.features import FEATURES, describe
from undercut.bots.kernels.stakes import POINTS_A_UNIT, match_chances
from undercut.bots.network import Brain, load_brain, score
from undercut.bots.recollection import memory_of
from undercut.rules.cards import CARD_AT, DECK, CardSet, card_set, cards_in
from undercut.rules.moves import BIG_GIN, DISCARDS, DRAW, KNOCKS, PASS, TAKE, Move
from undercut.rules.settings import STANDARD
from undercut.rules.view import SeatView

EXPERT = Path(__file__).with_name("weights") / "expert.npz"
SECOND = EXPERT.with_name("second.npz")
PLAIN = EXPERT.with_name("plain.npz")

# In points.
_SURE_THING = 7.0
_CLUB_KEENNESS = 30.0
_CLUB_BLUR = 1.05


class Survey(NamedTuple):
    """A decision's options. Several may begin with the same move: taking the upcard."""

    moves: list[Move]
    memory: Ints
    options: Ints
    rows: Floats
    beliefs: Floats
    # The option that goes gin, or -1.
    gin: int


@cache
def brain_at(path: Path) -> Brain:
    return load_brain(path)._replace(second=load_brain(SECOND) if path == EXPERT else None)


def survey(brain: Brain, view: SeatView, knocks: int = 2, also: CardSet = 0) -> Survey:
    """`knocks` and `also` widen the options, as in `list_options`."""
    memory = memory_of(view)
    options = np.empty((o.MOST_OPTIONS, 2), np.int64)
    options = options[: o.list_options(memory, knocks, also, options)]
    if view.phase == "discard" and options[0, o.KIND] == o.DECLINE:
        options = options[1:]
    rows, beliefs = _described(brain, memory, options)
    moves = [_move_for(view, kind, card) for kind, card in options.tolist()]
    return Survey(moves, memory, options, rows, beliefs, o.going_gin(memory, options))


def _described(brain: Brain, memory: Ints, options: Ints) -> tuple[Floats, Floats]:
    beliefs = believe(memory, brain.belief_table, brain.belief_mixer)
    rows = np.empty((len(options), FEATURES), np.float32)
    describe(rows, memory, beliefs, match_chances(), options)
    return rows, beliefs


def opinion(brain: Brain, found: Survey) -> Floats:
    scores = score(brain.actor, found.rows)
    if brain.second:
        scores += score(
            brain.second.actor, _described(brain.second, found.memory, found.options)[0]
        )
        scores /= 2
    return scores


def judge(brain: Brain, found: Survey, view: SeatView) -> Floats:
    """The networks' scores, mended in the endgame and where a knock would win the whole game."""
    scores, goal = opinion(brain, found), view.rules.goal
    if not is_widened(brain) or found.gin >= 0:
        return scores
    if endgame.has_come(view):
        scores = endgame.reconsider(brain, view, found.options, scores, found.beliefs)
    # Near a certain win the network overshoots, and would put off a knock that can't be bettered.
    knocks = np.flatnonzero(found.options[:, o.KIND] == o.KNOCK)
    if len(knocks) and (not goal or goal - view.scores[view.seat] <= 5):
        best = knocks[scores[knocks].argmax()]
        if scores[best] > scores.max() - _SURE_THING / POINTS_A_UNIT:
            scores[best] = scores.max() + 1e-4
    return scores


def best_move(found: Survey, scores: Floats) -> Move:
    return found.moves[found.gin if found.gin >= 0 else int(scores.argmax())]


@cache
def player_from(path: Path) -> Callable[[SeatView, int], Move]:
    brain = brain_at(path)

    def play(view: SeatView, seed: int) -> Move:
        if len(view.legal) == 1:
            return view.legal[0]
        found = survey(brain, view, knocks_for(brain))
        return best_move(found, judge(brain, found, view))

    return play


def run_every_kernel() -> None:
    hand, upcard = card_set(DECK[:44:4]), DECK[-1]
    legal = tuple(DISCARDS[card] for card in cards_in(hand))
    view = SeatView(0, 1, "discard", hand, upcard, upcard, 30, STANDARD, 10, (0, 0), (), legal)
    brain = brain_at(EXPERT)
    found = survey(brain, view)
    # Level scores are what bring on the playouts.
    endgame.reconsider(brain, view, found.options, 0 * judge(brain, found, view), found.beliefs)


def club_move(view: SeatView, seed: int) -> Move:
    """The expert's judgement, blurred, and with a club player's liking for a sure knock."""
    brain = brain_at(EXPERT)
    found, chance = survey(brain, view, knocks=1), chance_for(view, seed)
    whims = [
        _CLUB_KEENNESS * (kind == o.KNOCK) + chance.gauss(0, _CLUB_BLUR)
        for kind in found.options[:, o.KIND].tolist()
    ]
    return best_move(
        found, score(brain.actor, found.rows) + np.divide(whims, POINTS_A_UNIT, dtype=np.float32)
    )


def knocks_for(brain: Brain) -> int:
    """The plain recipe weighs only the knock with the least deadwood."""
    return 2 if is_widened(brain) else 1


def is_widened(brain: Brain) -> bool:
    """False for the plain recipe, which is kept exactly as it is for comparison."""
    return len(brain.actor[0]) == FEATURES


def _move_for(view: SeatView, kind: int, card: int) -> Move:
    if view.phase != "discard":
        return TAKE if kind != o.DECLINE else PASS if view.phase == "offer" else DRAW
    if card == m.NO_CARD:
        return BIG_GIN
    return (KNOCKS if kind == o.KNOCK else DISCARDS)[CARD_AT[card]]
