"""Plays by scoring each option with a network."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from undercut.bots import endgame
from undercut.bots.kernels import memory as m
from undercut.bots.kernels import options as o
from undercut.bots.kernels.beliefs import estimate_beliefs
from undercut.bots.kernels.compiler import Floats, Ints
from undercut.bots.kernels.feature_names import FEATURES
from undercut.bots.kernels.features import describe
from undercut.bots.kernels.stakes import POINTS_A_UNIT, match_chances
from undercut.bots.network import score
from undercut.bots.randomness import random_for
from undercut.bots.view_to_memory import memory_of
from undercut.bots.weight_files import EXPERT, SECOND, Weights, load_weights
from undercut.rules.cards import CARD_AT, CardSet
from undercut.rules.moves import BIG_GIN, DISCARDS, DRAW, KNOCKS, PASS, TAKE, Move
from undercut.rules.view import SeatView

# In points.
_WINNING_KNOCK_MARGIN = 7.0
_CLUB_KNOCK_BIAS = 30.0
_CLUB_NOISE = 1.05


class Candidates(NamedTuple):
    """A decision's options. Several may begin with the same move: taking the upcard."""

    moves: list[Move]
    memory: Ints
    options: Ints
    rows: Floats
    beliefs: Floats
    # The option that goes gin, or -1.
    gin: int


@cache
def weights_at(path: Path) -> Weights:
    return load_weights(path)._replace(second=load_weights(SECOND) if path == EXPERT else None)


def list_candidates(
    weights: Weights, view: SeatView, knocks: int = 2, also: CardSet = 0
) -> Candidates:
    """`knocks` and `also` widen the options, as in `list_options`."""
    memory = memory_of(view)
    options = np.empty((o.MOST_OPTIONS, 2), np.int64)
    options = options[: o.list_options(memory, knocks, also, options)]
    if view.phase == "discard" and options[0, o.KIND] == o.DECLINE:
        options = options[1:]
    rows, beliefs = _described(weights, memory, options)
    moves = [_move_for(view, kind, card) for kind, card in options.tolist()]
    return Candidates(moves, memory, options, rows, beliefs, o.going_gin(memory, options))


def _described(weights: Weights, memory: Ints, options: Ints) -> tuple[Floats, Floats]:
    beliefs = estimate_beliefs(memory, weights.belief_embeddings, weights.belief_readout)
    rows = np.empty((len(options), FEATURES), np.float32)
    describe(rows, memory, beliefs, match_chances(), options)
    return rows, beliefs


def network_scores(weights: Weights, candidates: Candidates) -> Floats:
    """The mean of both networks' scores, where there are two."""
    scores = score(weights.actor, candidates.rows)
    if weights.second:
        scores += score(
            weights.second.actor,
            _described(weights.second, candidates.memory, candidates.options)[0],
        )
        scores /= 2
    return scores


def final_scores(weights: Weights, candidates: Candidates, view: SeatView) -> Floats:
    """The networks' scores, corrected in the endgame and where a knock would win the game."""
    scores, goal = network_scores(weights, candidates), view.rules.goal
    if not has_all_features(weights) or candidates.gin >= 0:
        return scores
    if endgame.applies_to(view):
        scores = endgame.rescore(weights, view, candidates.options, scores, candidates.beliefs)
    # Near a certain win the network overshoots, and would put off a knock that can't be bettered.
    knocks = np.flatnonzero(candidates.options[:, o.KIND] == o.KNOCK)
    if len(knocks) and (not goal or goal - view.scores[view.seat] <= 5):
        best = knocks[scores[knocks].argmax()]
        if scores[best] > scores.max() - _WINNING_KNOCK_MARGIN / POINTS_A_UNIT:
            scores[best] = scores.max() + 1e-4
    return scores


def best_move(candidates: Candidates, scores: Floats) -> Move:
    return candidates.moves[candidates.gin if candidates.gin >= 0 else int(scores.argmax())]


@cache
def player_from(path: Path) -> Callable[[SeatView, int], Move]:
    weights = weights_at(path)

    def play(view: SeatView, seed: int) -> Move:
        if len(view.legal) == 1:
            return view.legal[0]
        candidates = list_candidates(weights, view, knocks_for(weights))
        return best_move(candidates, final_scores(weights, candidates, view))

    return play


def run_every_kernel(view: SeatView) -> None:
    weights = weights_at(EXPERT)
    candidates = list_candidates(weights, view)
    # Level scores are what bring on the playouts.
    endgame.rescore(
        weights,
        view,
        candidates.options,
        0 * final_scores(weights, candidates, view),
        candidates.beliefs,
    )


def club_move(view: SeatView, seed: int) -> Move:
    """One of the expert's networks, with noise and a club player's liking for a sure knock."""
    weights = weights_at(EXPERT)
    candidates, chance = list_candidates(weights, view, knocks=1), random_for(view, seed)
    noise = [
        _CLUB_KNOCK_BIAS * (kind == o.KNOCK) + chance.gauss(0, _CLUB_NOISE)
        for kind in candidates.options[:, o.KIND].tolist()
    ]
    return best_move(
        candidates,
        score(weights.actor, candidates.rows) + np.divide(noise, POINTS_A_UNIT, dtype=np.float32),
    )


def knocks_for(weights: Weights) -> int:
    """The plain recipe weighs only the knock with the least deadwood."""
    return 2 if has_all_features(weights) else 1


def has_all_features(weights: Weights) -> bool:
    """False for the plain recipe, which is kept exactly as it is for comparison."""
    return len(weights.actor[0]) == FEATURES


def _move_for(view: SeatView, kind: int, card: int) -> Move:
    if view.phase != "discard":
        return TAKE if kind != o.DECLINE else PASS if view.phase == "offer" else DRAW
    if card == m.NO_CARD:
        return BIG_GIN
    return (KNOCKS if kind == o.KNOCK else DISCARDS)[CARD_AT[card]]
