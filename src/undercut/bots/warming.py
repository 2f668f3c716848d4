"""Runs every kernel, so that none is compiled during a move, a hint or a review."""

import numpy as np

from undercut.bots import endgame
from undercut.bots.expert import reader_rows, respect_for
from undercut.bots.forecasting import endings_left
from undercut.bots.hollywood import like_needs
from undercut.bots.kernels.stakes import EDGES, match_chances
from undercut.bots.network_player import final_scores, list_candidates, weights_at
from undercut.bots.reading import reading_of
from undercut.bots.weight_files import EXPERT
from undercut.rules.cards import DECK, card_set, cards_in
from undercut.rules.hollywood import Hollywood
from undercut.rules.moves import ACTIONS, DISCARDS
from undercut.rules.settings import STANDARD
from undercut.rules.view import PastDeal, SeatView


def run_every_kernel() -> None:
    hand, upcard = card_set(DECK[:44:4]), DECK[-1]
    legal = tuple(DISCARDS[card] for card in cards_in(hand))
    log = (ACTIONS[1, "take", upcard], ACTIONS[1, "discard", DECK[-2]])
    past = (PastDeal(upcard, log, (hand, card_set([*DECK[1:37:4], upcard]))),)
    view = SeatView(0, 1, "discard", hand, upcard, upcard, 30, STANDARD, 10, (0, 0), (), legal)
    weights, reading = weights_at(EXPERT), reading_of(view._replace(past=past))
    candidates = list_candidates(weights, view)
    # Level scores are what bring on the playouts.
    level = np.zeros_like(final_scores(weights, candidates, view))
    endgame.rescore(weights, view, candidates.options, level, candidates.beliefs)
    for edge in range(EDGES):
        match_chances(edge)
    like_needs(Hollywood(), STANDARD, 1)
    respect_for(reading)
    reader_rows(candidates, reading)
    endings_left(candidates.memory, candidates.options)
