"""Many deals advanced one decision at a time, so that the networks see large batches."""

from typing import NamedTuple

import numpy as np

from training.compiler import uncached_kernel
from training.critic_features import CRITIC_FEATURES
from training.dealing import CARDS, deal_at_random
from undercut.bots.kernels import memory as m
from undercut.bots.kernels import options as o
from undercut.bots.kernels import referee as r
from undercut.bots.kernels import retracing as t
from undercut.bots.kernels.beliefs import estimate_beliefs
from undercut.bots.kernels.bits import only
from undercut.bots.kernels.compiler import Floats, Ints
from undercut.bots.kernels.feature_names import FEATURES
from undercut.bots.kernels.features import describe
from undercut.bots.kernels.habits import HABITS, READER_FEATURES, READING, readout_for
from undercut.bots.kernels.stakes import EDGES, Chances, match_chances
from undercut.bots.network import score
from undercut.bots.weight_files import Weights
from undercut.rules.view import MAX_TURNS

BATCH_DEALS = 256
# A seat's decisions in one deal.
LONGEST = MAX_TURNS + 4


class Batch(NamedTuple):
    """The deals in play."""

    deals: Ints
    memories: Ints
    # By edge. The edge, the reading and the true habits are seat 0's of seat 1, or else zeros.
    chances: Chances
    edges: Ints
    readings: Floats
    habits: Floats
    # Seat 1's turns in this deal.
    turns: Ints
    turn_counts: Ints
    # Whether the deal has ended, on which kind of option, and with what half points to seat 0.
    ended: Ints
    last_kinds: Ints
    halves: Ints
    # The present decisions: their options and rows, and where each one's start.
    options: Ints
    rows: Floats
    starts: Ints


def new_batch(seed: int, variety: float) -> Batch:
    most = BATCH_DEALS * o.MOST_OPTIONS
    batch = Batch(
        deals=np.zeros((BATCH_DEALS, r.DEAL_SIZE), np.int64),
        memories=np.zeros((BATCH_DEALS, 2, m.SIZE), np.int64),
        chances=np.stack([match_chances(edge) for edge in range(EDGES)]),
        edges=np.zeros(BATCH_DEALS, np.int64),
        readings=np.zeros((BATCH_DEALS, READING), np.float32),
        habits=np.zeros((BATCH_DEALS, HABITS), np.float32),
        turns=np.zeros((BATCH_DEALS, LONGEST, t.TURN_SIZE), np.int64),
        turn_counts=np.zeros(BATCH_DEALS, np.int64),
        ended=np.ones(BATCH_DEALS, np.int64),
        last_kinds=np.zeros(BATCH_DEALS, np.int64),
        halves=np.zeros(BATCH_DEALS, np.int64),
        options=np.zeros((most, 2), np.int64),
        rows=np.zeros((most, CRITIC_FEATURES), np.float32),
        starts=np.zeros(BATCH_DEALS + 1, np.int64),
    )
    _seed(seed)
    deal_again(batch, variety)
    return batch


def due_to(batch: Batch, seat: int) -> Ints:
    return np.flatnonzero((batch.deals[:, r.TURN] == seat) & (batch.ended == 0))


@uncached_kernel
def _seed(seed: int) -> None:
    np.random.seed(seed)


@uncached_kernel
def deal_again(batch: Batch, variety: float) -> int:
    """Replaces the deals that have ended, and counts them."""
    ended = np.flatnonzero(batch.ended)
    for index in ended:
        deal_at_random(batch.deals[index], batch.memories[index], variety)
        batch.ended[index] = batch.turn_counts[index] = 0
    return len(ended)


@uncached_kernel
def list_decisions(batch: Batch, due: Ints, knocks: int, wide: bool) -> int:
    """Lists the options in each of these deals, and counts them all.

    The review must put a price on bad moves too, so a `wide` list may have one.
    """
    end = 0
    for position, index in enumerate(due):
        memory = batch.memories[index, batch.deals[index, r.TURN]]
        also = only(CARDS[np.random.randint(52)]) if wide else 0
        most = 11 if wide and np.random.random() < 0.05 else knocks
        end += o.list_options(memory, most, also, batch.options[end:])
        batch.starts[position + 1] = end
    return end


@uncached_kernel
def describe_decisions(batch: Batch, due: Ints, embeddings: Floats, readouts: Floats) -> None:
    """Fills a row for each option listed."""
    for position, index in enumerate(due):
        seat, reading = batch.deals[index, r.TURN], batch.readings[index]
        start, end = batch.starts[position], batch.starts[position + 1]
        memory, chances = (
            batch.memories[index, seat],
            batch.chances[batch.edges[index] * (1 - seat)],
        )
        beliefs = estimate_beliefs(memory, embeddings, readout_for(readouts, reading))
        describe(batch.rows[start:end], memory, beliefs, chances, batch.options[start:end])
        for row in range(start, end):
            for column in range(FEATURES, READER_FEATURES):
                batch.rows[row, column] = reading[column - FEATURES]


def frozen_scores(batch: Batch, due: Ints, weights: Weights) -> Floats:
    """The options' scores, by both networks if there are two. The rows are left as the first's."""
    found = []
    for each in filter(None, (weights.second, weights)):
        describe_decisions(batch, due, each.belief_embeddings, each.belief_readout[None])
        found.append(score(each.actor, batch.rows[: batch.starts[len(due)]]))
    mean: Floats = np.mean(found, axis=0)
    return mean


@uncached_kernel
def best_rows(batch: Batch, due: Ints, scores: Floats) -> Ints:
    """For each decision, the row that goes gin, or else the one with the best score."""
    rows = np.empty(len(due), np.int64)
    for position, index in enumerate(due):
        start, end = batch.starts[position], batch.starts[position + 1]
        memory = batch.memories[index, batch.deals[index, r.TURN]]
        gin = o.going_gin(memory, batch.options[start:end])
        rows[position] = start + (gin if gin >= 0 else scores[start:end].argmax())
    return rows


@uncached_kernel
def _note_turn(batch: Batch, index: int, card: int) -> None:
    memory, turn = batch.memories[index, 1], batch.turns[index, batch.turn_counts[index]]
    turn[t.UPCARD], turn[t.TOOK] = memory[m.UPCARD], memory[m.PHASE] != m.DISCARDING
    turn[t.THROWN], turn[t.PILE] = card, memory[m.PILE]
    turn[t.THEIR_KNOWN], turn[t.MY_KNOWN] = memory[m.MY_KNOWN], memory[m.RIVAL_KNOWN]
    # Big Gin throws no card, so there is nothing to retrace from.
    batch.turn_counts[index] = 0 if card == m.NO_CARD else batch.turn_counts[index] + 1


@uncached_kernel
def play_rows(batch: Batch, due: Ints, rows: Ints) -> None:
    """Plays one option in each of these deals. One that ends is left with its last hands."""
    for position, index in enumerate(due):
        deal, memories = batch.deals[index], batch.memories[index]
        seat = deal[r.TURN]
        kind, card = batch.options[rows[position]]
        if seat == 1 and kind != o.DECLINE:
            _note_turn(batch, index, card)
        kept = o.kept_after(memories[seat], kind, card)
        batch.ended[index], halves = r.play(deal, memories, kind, card)
        if batch.ended[index]:
            memories[seat, m.HAND] = kept
            batch.last_kinds[index], batch.halves[index] = kind, -halves if seat else halves
