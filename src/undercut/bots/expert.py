"""The top level: play for a strong rival, moved toward what beats this one as deals show it."""

from collections.abc import Sequence

from undercut.bots import endgame
from undercut.bots.kernels.choosing import best_option
from undercut.bots.kernels.compiler import Floats
from undercut.bots.kernels.feature_names import FEATURES
from undercut.bots.kernels.habits import (
    JUDGES_KNOCKS,
    READER_FEATURES,
    edge_over,
    readout_for,
    share_of,
)
from undercut.bots.network import score_each
from undercut.bots.network_player import (
    Candidates,
    batch_scores,
    described,
    list_candidates,
    player_from,
    weights_at,
)
from undercut.bots.reading import reading_of, shipped_reader
from undercut.bots.weight_files import EXPERT, Weights
from undercut.rules.moves import Move
from undercut.rules.view import SeatView

# Multiplies the odds that the rival is strong: mistaking one for weak is the dearer error.
_WARINESS = 3.0
# From here up, the reading is set aside.
_SURELY_STRONG = 0.6
# A batch's sums round differently from a lone decision's, by far less than this.
_CLOSE_CALL = 1e-4


def expert_move(view: SeatView) -> Move:
    reading = _trusted_reading(view)
    if reading is None:
        return player_from(EXPERT)(view, 0)
    candidates = list_candidates(weights_at(EXPERT), view)
    (scores,) = _scores([candidates], [reading])
    return candidates.moves[best_option(candidates.memory, candidates.options, scores)]


def quick_expert_moves(views: Sequence[SeatView]) -> list[Move | None]:
    """`expert_move` for each, in one pass through each network. None where it needs playouts."""
    readings = [_trusted_reading(view) for view in views]
    decisions = [list_candidates(weights_at(EXPERT), view) for view in views]
    return list(map(_quick_move, views, readings, decisions, _scores(decisions, readings)))


def respect_for(reading: Floats) -> float:
    """From 0 to 1, how much of the play is left to the networks that assume a strong rival."""
    strong = share_of(reading, JUDGES_KNOCKS)
    return _WARINESS * strong / (_WARINESS * strong + 1 - strong)


def reader_rows(candidates: Candidates, reading: Floats) -> Floats:
    reader = shipped_reader()
    readout = readout_for(reader.belief_readouts, reading)
    weights = Weights(reader.belief_embeddings, readout, reader.actor)
    edge = edge_over(reading)
    rows = described(weights, candidates.memory, candidates.options, edge, READER_FEATURES)[0]
    rows[:, FEATURES:] = reading
    return rows


def _trusted_reading(view: SeatView) -> Floats | None:
    if not view.past:
        return None
    reading = reading_of(view)
    return reading if respect_for(reading) < _SURELY_STRONG else None


def _scores(decisions: list[Candidates], readings: list[Floats | None]) -> list[Floats]:
    scores = batch_scores(weights_at(EXPERT), decisions)
    read = [(index, reading) for index, reading in enumerate(readings) if reading is not None]
    rows = [reader_rows(decisions[index], reading) for index, reading in read]
    for (index, reading), own in zip(read, score_each(shipped_reader().actor, rows), strict=True):
        scores[index] = own + respect_for(reading) * (scores[index] - own)
    return scores


def _quick_move(
    view: SeatView, reading: Floats | None, candidates: Candidates, scores: Floats
) -> Move | None:
    may_play_out = reading is None and endgame.applies_to(view)
    if may_play_out and len(endgame.close_options(scores, _CLOSE_CALL)) > 1:
        return None
    best = best_option(candidates.memory, candidates.options, scores)
    scores[best] -= _CLOSE_CALL
    if best == best_option(candidates.memory, candidates.options, scores):
        return candidates.moves[best]
    # A close call is decided alone, so that no other table can sway it.
    return expert_move(view)
