"""Near the end of the stock, close options are played out over sampled rival hands.

The network has seen few endgames, and playouts are short there. Earlier they are mostly noise.
"""

import numpy as np

from undercut.bots.kernels import memory as m
from undercut.bots.kernels import playouts
from undercut.bots.kernels.beliefs import HOLD
from undercut.bots.kernels.compiler import Floats, Ints
from undercut.bots.kernels.feature_names import FEATURES
from undercut.bots.kernels.options import MOST_OPTIONS
from undercut.bots.kernels.referee import DEAL_SIZE, TURN
from undercut.bots.kernels.stakes import POINTS_A_UNIT, match_chances
from undercut.bots.network import score
from undercut.bots.view_to_memory import memory_of, rival_memory_of
from undercut.bots.weight_files import Weights
from undercut.rules.cards import HAND_SIZE, cards_in
from undercut.rules.view import DEAD_STOCK, SeatView

STOCK = 6
# Past this, the players are only trading discards, and a review of the deal would crawl.
_LONGEST_LOG = 80
_SAMPLES = 48
_CANDIDATES = 3
# After this many choices, a sampled deal counts as dead.
_LONGEST_PLAYOUT = 20
# Playouts hardly ever overturn a wider gap, and are most of the bot's work.
_CLOSE = 1.5 / POINTS_A_UNIT
# How far off the network's gaps are here, and how far off a playout is however often it is run.
_NETWORK_ERROR = 2 / POINTS_A_UNIT
_PLAYOUT_ERROR = 0.7 / POINTS_A_UNIT


def applies_to(view: SeatView) -> bool:
    return view.stock <= STOCK and len(view.log) <= _LONGEST_LOG


def close_options(scores: Floats, slack: float = 0.0) -> Ints:
    """Those to play out, best first, if there are two or more."""
    best = np.argsort(-scores)[:_CANDIDATES]
    close: Ints = best[scores[best] > scores.max() - _CLOSE - slack]
    return close


def rescore(
    weights: Weights, view: SeatView, options: Ints, scores: Floats, beliefs: Floats
) -> Floats:
    """Moves the scores of options close to the best toward how they fare against it in playouts."""
    close = close_options(scores)
    samples = _sample_deals(view, beliefs[HOLD]) if len(close) > 1 else None
    if samples is None:
        return scores
    deals, memories = (np.repeat(each, len(close), axis=0) for each in samples)
    worths = _play_out(weights, deals, memories, np.tile(options[close], (_SAMPLES, 1)))
    gaps = worths.reshape(_SAMPLES, -1) - worths[:: len(close), None]
    doubt = gaps.var(axis=0) / _SAMPLES + _PLAYOUT_ERROR**2
    trust = _NETWORK_ERROR**2 / (_NETWORK_ERROR**2 + doubt)
    rescored = scores.copy()
    rescored[close] += trust * (scores.max() + gaps.mean(axis=0) - scores[close])
    return rescored


def _sample_deals(view: SeatView, hold: Floats) -> tuple[Ints, Ints] | None:
    """Deals and memories that fit the view, with the bot in seat 0. None if it fits no deal."""
    memory = memory_of(view)
    unseen = np.array([card.index for card in cards_in(m.unseen(memory))], np.int64)
    hidden = HAND_SIZE - int(memory[m.RIVAL_KNOWN]).bit_count()
    if hidden < 0 or view.stock < DEAD_STOCK or len(unseen) != hidden + view.stock:
        return None
    # Seeded by the view alone, so that the bot, a hint and a review all agree.
    chance = np.random.default_rng([view.hand, view.stock, len(view.log)])
    held = hold[unseen].clip(1e-6, 1 - 1e-6)
    keys = np.log(held / (1 - held)) + chance.gumbel(size=(_SAMPLES, len(unseen)))
    drawn = unseen[np.argsort(-keys)]
    deals = np.zeros((_SAMPLES, DEAL_SIZE), np.int64)
    deals[:, TURN - view.stock : TURN] = chance.permuted(drawn[:, hidden:], axis=1)
    memories = np.tile([memory, rival_memory_of(view)], (_SAMPLES, 1, 1))
    hidden_hands = (1 << drawn[:, :hidden]).sum(axis=1)
    memories[:, 1, m.HAND] = memory[m.RIVAL_KNOWN] | hidden_hands
    return deals, memories


def _play_out(weights: Weights, deals: Ints, memories: Ints, firsts: Ints) -> Floats:
    """What each deal is worth to seat 0, when the network plays both seats after `firsts`."""
    count, chances = len(deals), match_chances(0)
    options = np.empty((count * MOST_OPTIONS, 2), np.int64)
    rows = np.empty((len(options), FEATURES), np.float32)
    options[:count], starts, scores = firsts, np.arange(count + 1), np.zeros(count, np.float32)
    worths, playing = np.zeros(count, np.float32), np.arange(count)
    for _ in range(_LONGEST_PLAYOUT):
        ends = np.empty(len(playing), np.float32)
        going = playouts.advance(deals, memories, chances, options, starts, scores, ends) == 0
        worths[playing] = ends
        playing, deals, memories = playing[going], deals[going], memories[going]
        if not len(playing):
            break
        beliefs = (weights.belief_embeddings, weights.belief_readout)
        starts = playouts.describe_decisions(deals, memories, *beliefs, chances, options, rows)
        scores = score(weights.actor, rows[: starts[-1]])
    return worths
