"""The top level: play for a strong rival, moved toward what beats this one as deals show it."""

import numpy as np

from undercut.bots.kernels.beliefs import estimate_beliefs
from undercut.bots.kernels.choosing import best_option
from undercut.bots.kernels.compiler import Floats
from undercut.bots.kernels.feature_names import FEATURES
from undercut.bots.kernels.features import describe
from undercut.bots.kernels.habits import (
    JUDGES_KNOCKS,
    READER_FEATURES,
    edge_over,
    readout_for,
    share_of,
)
from undercut.bots.kernels.stakes import match_chances
from undercut.bots.network import score
from undercut.bots.network_player import (
    Candidates,
    list_candidates,
    network_scores,
    player_from,
    run_every_kernel,
    weights_at,
)
from undercut.bots.reading import reading_of, shipped_reader
from undercut.bots.weight_files import EXPERT
from undercut.rules.cards import DECK, card_set, cards_in
from undercut.rules.moves import ACTIONS, DISCARDS, Move
from undercut.rules.settings import STANDARD
from undercut.rules.view import PastDeal, SeatView

# Multiplies the odds that the rival is strong: mistaking one for weak is the dearer error.
_WARINESS = 3.0
# From here up, the reading is set aside.
_SURELY_STRONG = 0.6


def expert_move(view: SeatView, seed: int) -> Move:
    reading = reading_of(view)
    respect = respect_for(reading) if view.past else 1.0
    if respect >= _SURELY_STRONG:
        return player_from(EXPERT)(view, seed)
    weights = weights_at(EXPERT)
    candidates = list_candidates(weights, view)
    scores = _reader_scores(candidates, reading)
    scores += respect * (network_scores(weights, candidates) - scores)
    return candidates.moves[best_option(candidates.memory, candidates.options, scores)]


def respect_for(reading: Floats) -> float:
    """From 0 to 1, how much of the play is left to the networks that assume a strong rival."""
    strong = share_of(reading, JUDGES_KNOCKS)
    return _WARINESS * strong / (_WARINESS * strong + 1 - strong)


def _reader_scores(candidates: Candidates, reading: Floats) -> Floats:
    reader, memory, options = shipped_reader(), candidates.memory, candidates.options
    readout = readout_for(reader.belief_readouts, reading)
    beliefs = estimate_beliefs(memory, reader.belief_embeddings, readout)
    rows = np.empty((len(options), READER_FEATURES), np.float32)
    describe(rows, memory, beliefs, match_chances(edge_over(reading)), options)
    rows[:, FEATURES:] = reading
    return score(reader.actor, rows)


def warm_up() -> None:
    """Runs every kernel, so that none is compiled during a move."""
    hand, upcard = card_set(DECK[:44:4]), DECK[-1]
    legal = tuple(DISCARDS[card] for card in cards_in(hand))
    log = (ACTIONS[1, "take", upcard], ACTIONS[1, "discard", DECK[-2]])
    past = (PastDeal(upcard, log, (hand, card_set([*DECK[1:37:4], upcard]))),)
    view = SeatView(0, 1, "discard", hand, upcard, upcard, 30, STANDARD, 10, (0, 0), (), legal)
    run_every_kernel(view)
    candidates, reading = (
        list_candidates(weights_at(EXPERT), view),
        reading_of(view._replace(past=past)),
    )
    respect_for(reading)
    best_option(candidates.memory, candidates.options, _reader_scores(candidates, reading))
