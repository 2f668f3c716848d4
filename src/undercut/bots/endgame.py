"""Near the end of the stock, close options are played out over imagined rival hands.

The network has seen few endgames, and playouts are short there. Earlier they are mostly noise.
"""

import numpy as np

from undercut.bots.kernels import memory as m
from undercut.bots.kernels import playouts
from undercut.bots.kernels.beliefs import HOLD
from undercut.bots.kernels.compiler import Floats, Ints
from undercut.bots.kernels.features import FEATURES
from undercut.bots.kernels.options import MOST_OPTIONS
from undercut.bots.kernels.referee import TABLE_SIZE, TURN
from undercut.bots.kernels.stakes import POINTS_A_UNIT, match_chances
from undercut.bots.network import Brain, score
from undercut.bots.recollection import memory_of, rival_memory_of
from undercut.rules.cards import HAND_SIZE, cards_in
from undercut.rules.view import DEAD_STOCK, SeatView

STOCK = 8
# Past this, the players are only trading discards, and a review of the deal would crawl.
_LONGEST_LOG = 80
_WORLDS = 48
_CANDIDATES = 3
# After this many choices, an imagined deal counts as dead.
_LONGEST_PLAYOUT = 20
_CLOSE = 3 / POINTS_A_UNIT
# How far off the network's gaps are here, and how far off a playout is however often it is run.
_NETWORK_ERROR = 2 / POINTS_A_UNIT
_PLAYOUT_ERROR = 0.7 / POINTS_A_UNIT


def has_come(view: SeatView) -> bool:
    return view.stock <= STOCK and len(view.log) <= _LONGEST_LOG


def reconsider(
    brain: Brain, view: SeatView, options: Ints, scores: Floats, beliefs: Floats
) -> Floats:
    """Moves the scores of the favourite's close rivals toward how they fare against it."""
    close = np.argsort(-scores)[:_CANDIDATES]
    close = close[scores[close] > scores.max() - _CLOSE]
    worlds = _imagine(view, beliefs[HOLD]) if len(close) > 1 else None
    if worlds is None:
        return scores
    tables, memories = (np.repeat(each, len(close), axis=0) for each in worlds)
    worths = _play_out(brain, tables, memories, np.tile(options[close], (_WORLDS, 1)))
    gaps = worths.reshape(_WORLDS, -1) - worths[:: len(close), None]
    doubt = gaps.var(axis=0) / _WORLDS + _PLAYOUT_ERROR**2
    trust = _NETWORK_ERROR**2 / (_NETWORK_ERROR**2 + doubt)
    mended = scores.copy()
    mended[close] += trust * (scores.max() + gaps.mean(axis=0) - scores[close])
    return mended


def _imagine(view: SeatView, hold: Floats) -> tuple[Ints, Ints] | None:
    """Tables and memories that fit the view, with the bot in seat 0. None if it fits no deal."""
    memory = memory_of(view)
    unseen = np.array([card.index for card in cards_in(m.unseen(memory))], np.int64)
    hidden = HAND_SIZE - int(memory[m.RIVAL_KNOWN]).bit_count()
    if hidden < 0 or view.stock < DEAD_STOCK or len(unseen) != hidden + view.stock:
        return None
    # Seeded by the view alone, so that the bot, a hint and a review all agree.
    chance = np.random.default_rng([view.hand, view.stock, len(view.log)])
    held = hold[unseen].clip(1e-6, 1 - 1e-6)
    keys = np.log(held / (1 - held)) + chance.gumbel(size=(_WORLDS, len(unseen)))
    drawn = unseen[np.argsort(-keys)]
    tables = np.zeros((_WORLDS, TABLE_SIZE), np.int64)
    tables[:, TURN - view.stock : TURN] = chance.permuted(drawn[:, hidden:], axis=1)
    memories = np.tile([memory, rival_memory_of(view)], (_WORLDS, 1, 1))
    memories[:, 1, m.HAND] = memory[m.RIVAL_KNOWN] | (1 << drawn[:, :hidden]).sum(axis=1)
    return tables, memories


def _play_out(brain: Brain, tables: Ints, memories: Ints, firsts: Ints) -> Floats:
    """What each deal is worth to seat 0, when the network plays both seats after `firsts`."""
    count, chances = len(tables), match_chances()
    options = np.empty((count * MOST_OPTIONS, 2), np.int64)
    rows = np.empty((len(options), FEATURES), np.float32)
    options[:count], starts, scores = firsts, np.arange(count + 1), np.zeros(count, np.float32)
    worths, playing = np.zeros(count, np.float32), np.arange(count)
    for _ in range(_LONGEST_PLAYOUT):
        found = np.empty(len(playing), np.float32)
        going = playouts.advance(tables, memories, chances, options, starts, scores, found) == 0
        worths[playing] = found
        playing, tables, memories = playing[going], tables[going], memories[going]
        if not len(playing):
            break
        beliefs = (brain.belief_table, brain.belief_mixer)
        starts = playouts.lay_out(tables, memories, *beliefs, chances, options, rows)
        scores = score(brain.actor, rows[: starts[-1]])
    return worths
