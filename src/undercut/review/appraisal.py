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
    final_scores,
    knocks_for,
    list_candidates,
    network_scores,
    weights_at,
)
from undercut.rules.cards import Card, cards_in
from undercut.rules.moves import Move
from undercut.rules.view import SeatView


class Appraisal(NamedTuple):
    """The best move in a view, and what each other move would cost."""

    best: Move
    # Expected points given up, against the best move.
    losses: dict[Move, float]
    expected: float
    # For each card held, the chance that it would add to the rival's melds.
    danger: dict[Card, float]


def appraise(view: SeatView, path: Path = EXPERT) -> Appraisal:
    weights = weights_at(path)
    unit = POINTS_A_UNIT * view.rules.multiplier_for(view.first_upcard)
    candidates = list_candidates(weights, view, knocks_for(weights))
    scores = final_scores(weights, candidates, view)
    best = best_move(candidates, scores) if len(view.legal) > 1 else view.legal[0]
    chosen = max(
        (i for i, move in enumerate(candidates.moves) if move == best), key=scores.__getitem__
    )
    expected = float(score(weights.forecaster, candidates.rows[chosen : chosen + 1])[0]) * unit
    top = float(scores[chosen])
    worths = list(zip(candidates.moves, scores.tolist(), strict=True))
    if view.phase == "discard":
        wide = list_candidates(weights, view, MOST_OPTIONS, also=view.hand)
        others = zip(wide.moves, network_scores(weights, wide).tolist(), strict=True)
        worths += [(move, worth) for move, worth in others if move not in candidates.moves]
    losses = dict.fromkeys(view.legal, float("inf"))
    for move, worth in worths:
        if move in losses:
            losses[move] = min(losses[move], round(max(0.0, top - worth) * unit, 2))
    danger = {card: float(candidates.beliefs[DANGER, card.index]) for card in cards_in(view.hand)}
    return Appraisal(best, losses | {best: 0.0}, expected, danger)
