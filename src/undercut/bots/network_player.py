"""Plays by scoring each option with a network."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from undercut.bots import endgame
from undercut.bots.kernels import memory as m
from undercut.bots.kernels import options as o
from undercut.bots.kernels.beliefs import estimate_beliefs
from undercut.bots.kernels.choosing import best_option
from undercut.bots.kernels.compiler import Floats, Ints
from undercut.bots.kernels.feature_names import FEATURES
from undercut.bots.kernels.features import describe
from undercut.bots.kernels.stakes import POINTS_A_UNIT, match_chances
from undercut.bots.network import score, score_each
from undercut.bots.randomness import random_for
from undercut.bots.view_to_memory import memory_of
from undercut.bots.weight_files import EXPERT, SECOND, Weights, load_weights
from undercut.rules.cards import CARD_AT, CardSet
from undercut.rules.moves import BIG_GIN, DISCARDS, DRAW, KNOCKS, PASS, TAKE, Move
from undercut.rules.view import SeatView

# In points.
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
    rows, beliefs = described(weights, memory, options)
    moves = [_move_for(view, kind, card) for kind, card in options.tolist()]
    return Candidates(moves, memory, options, rows, beliefs, o.going_gin(memory, options))


def described(
    weights: Weights, memory: Ints, options: Ints, edge: int = 0, width: int = FEATURES
) -> tuple[Floats, Floats]:
    """A row for each option, and the beliefs. Columns past the features are left to fill."""
    beliefs = estimate_beliefs(memory, weights.belief_embeddings, weights.belief_readout)
    rows = np.empty((len(options), width), np.float32)
    describe(rows, memory, beliefs, match_chances(edge), options)
    return rows, beliefs


def batch_scores(weights: Weights, decisions: Sequence[Candidates]) -> list[Floats]:
    """For each decision, the mean of both networks' scores, where there are two."""
    firsts = score_each(weights.actor, [each.rows for each in decisions])
    if not weights.second:
        return firsts
    rows = [described(weights.second, each.memory, each.options)[0] for each in decisions]
    seconds = score_each(weights.second.actor, rows)
    return [(first + second) / 2 for first, second in zip(firsts, seconds, strict=True)]


def network_scores(weights: Weights, candidates: Candidates) -> Floats:
    return batch_scores(weights, [candidates])[0]


def final_scores(weights: Weights, candidates: Candidates, view: SeatView) -> Floats:
    """The networks' scores, corrected in the endgame and where a knock would win the game."""
    scores = network_scores(weights, candidates)
    if not has_all_features(weights) or candidates.gin >= 0:
        return scores
    if endgame.applies_to(view):
        scores = endgame.rescore(weights, view, candidates.options, scores, candidates.beliefs)
    best = best_option(candidates.memory, candidates.options, scores)
    if best != scores.argmax():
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
