"""The expert's price for every legal move in a view."""

from pathlib import Path
from typing import NamedTuple

from undercut.bots.kernels.beliefs import DANGER
from undercut.bots.kernels.options import MOST_OPTIONS
from undercut.bots.kernels.stakes import POINTS_A_UNIT
from undercut.bots.network import score
from undercut.bots.network_player import (
    EXPERT,
    best_move,
    brain_at,
    judge,
    knocks_for,
    opinion,
    survey,
)
from undercut.rules.cards import Card, cards_in
from undercut.rules.moves import Move
from undercut.rules.view import SeatView


class Appraisal(NamedTuple):
    best: Move
    # Expected points given up, against the best move.
    losses: dict[Move, float]
    expected: float
    # For each card held, the chance that it would add to the rival's melds.
    danger: dict[Card, float]


def appraise(view: SeatView, weights: Path = EXPERT) -> Appraisal:
    brain = brain_at(weights)
    unit = POINTS_A_UNIT * view.rules.multiplier_for(view.first_upcard)
    found = survey(brain, view, knocks_for(brain))
    scores = judge(brain, found, view)
    best = best_move(found, scores) if len(view.legal) > 1 else view.legal[0]
    chosen = max((i for i, move in enumerate(found.moves) if move == best), key=scores.__getitem__)
    expected = float(score(brain.forecaster, found.rows[chosen : chosen + 1])[0]) * unit
    top = float(scores[chosen])
    worths = list(zip(found.moves, scores.tolist(), strict=True))
    if view.phase == "discard":
        wide = survey(brain, view, MOST_OPTIONS, also=view.hand)
        others = zip(wide.moves, opinion(brain, wide).tolist(), strict=True)
        worths += [(move, worth) for move, worth in others if move not in found.moves]
    losses = dict.fromkeys(view.legal, float("inf"))
    for move, worth in worths:
        if move in losses:
            losses[move] = min(losses[move], round(max(0.0, top - worth) * unit, 2))
    danger = {card: float(found.beliefs[DANGER, card.index]) for card in cards_in(view.hand)}
    return Appraisal(best, losses | {best: 0.0}, expected, danger)
