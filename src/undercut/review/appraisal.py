"""The expert's price and forecast for every legal move in a view."""

from pathlib import Path
from typing import NamedTuple

from undercut.bots.kernels.beliefs import DANGER, GIVES_GIN
from undercut.bots.kernels.compiler import Floats
from undercut.bots.kernels.memory import NO_CARD
from undercut.bots.kernels.options import KNOCK, MOST_OPTIONS
from undercut.bots.kernels.stakes import POINTS_A_UNIT
from undercut.bots.network_player import (
    Candidates,
    best_move,
    final_scores,
    knocks_for,
    list_candidates,
    network_scores,
    weights_at,
)
from undercut.bots.weight_files import EXPERT
from undercut.review.outlook import Outlook, outlooks_for
from undercut.rules.cards import CARD_AT, Card, cards_in
from undercut.rules.moves import BIG_GIN, DISCARDS, KNOCKS, TAKE, Move
from undercut.rules.view import SeatView


class Appraisal(NamedTuple):
    """The best move in a view, and what each other move would cost."""

    best: Move
    # Expected points given up, against the best move.
    losses: dict[Move, float]
    outlooks: dict[Move, Outlook]
    # For each card held, the chances that it would meld for the rival and give it gin.
    danger: dict[Card, float]
    gives_gin: dict[Card, float]
    # The discard or knock that the expert would follow a take with.
    after_take: Move | None

    @property
    def expected(self) -> float:
        """The points that the seat can expect from the deal, by the best move."""
        return self.outlooks[self.best].points

    def ranked(self) -> list[Move]:
        """Best first. Other moves may lose nothing too."""
        return sorted(self.losses, key=lambda move: (move != self.best, self.losses[move]))


def appraise(view: SeatView, path: Path = EXPERT) -> Appraisal:
    """The forecasts hold only with the expert's weights: others are for a second opinion."""
    weights = weights_at(path)
    unit = POINTS_A_UNIT * view.rules.multiplier_for(view.first_upcard)
    candidates = list_candidates(weights, view, knocks_for(weights))
    scores = final_scores(weights, candidates, view)
    best = best_move(candidates, scores) if len(view.legal) > 1 else view.legal[0]
    chosen = max(
        (i for i, move in enumerate(candidates.moves) if move == best), key=scores.__getitem__
    )
    top = float(scores[chosen])
    worths = list(zip(candidates.moves, scores.tolist(), strict=True))
    outlooks = _by_move(candidates, scores, unit)
    if view.phase == "discard":
        wide = list_candidates(weights, view, MOST_OPTIONS, also=view.hand)
        others = zip(wide.moves, network_scores(weights, wide).tolist(), strict=True)
        worths += [(move, worth) for move, worth in others if move not in candidates.moves]
        outlooks = dict(zip(wide.moves, outlooks_for(wide, unit), strict=True)) | outlooks
    losses = dict.fromkeys(view.legal, float("inf"))
    for move, worth in worths:
        if move in losses:
            losses[move] = min(losses[move], round(max(0.0, top - worth) * unit, 2))
    danger, gives_gin = (
        {card: float(candidates.beliefs[risk, card.index]) for card in cards_in(view.hand)}
        for risk in (DANGER, GIVES_GIN)
    )
    after_take = _after_take(candidates, scores) if TAKE in view.legal else None
    legal_outlooks = {move: outlooks[move] for move in view.legal}
    return Appraisal(best, losses | {best: 0.0}, legal_outlooks, danger, gives_gin, after_take)


def _by_move(candidates: Candidates, scores: Floats, unit: float) -> dict[Move, Outlook]:
    """A take has the outlook of the discard or knock that the expert would follow it with."""
    outlooks = outlooks_for(candidates, unit)
    return {candidates.moves[i]: outlooks[i] for i in _best_last(candidates, scores)}


def _after_take(candidates: Candidates, scores: Floats) -> Move:
    *_, best = (i for i in _best_last(candidates, scores) if candidates.moves[i] == TAKE)
    kind, card = candidates.options[best].tolist()
    return BIG_GIN if card == NO_CARD else (KNOCKS if kind == KNOCK else DISCARDS)[CARD_AT[card]]


def _best_last(candidates: Candidates, scores: Floats) -> list[int]:
    return sorted(range(len(scores)), key=lambda i: (i == candidates.gin, scores[i], -i))
