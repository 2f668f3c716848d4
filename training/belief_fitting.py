"""Fits the beliefs to the rival's real hand, which only training sees."""

import numpy as np

from training.batch import Batch
from training.compiler import uncached_kernel
from undercut.bots.kernels import beliefs as b
from undercut.bots.kernels import memory as m
from undercut.bots.kernels.bits import (
    count,
    first_card,
    first_index,
)
from undercut.bots.kernels.compiler import Floats, Ints
from undercut.bots.kernels.deadwood import after_best_discard, deadwood
from undercut.bots.kernels.features import flag
from undercut.bots.kernels.habits import readout_for
from undercut.bots.kernels.referee import TURN

# The readouts for a reading's parts all move at once, so each takes a shorter step.
_PART_RATE = 0.3


@uncached_kernel
def _fit(embeddings: Floats, readout: Floats, memory: Ints, rival: int, rate: float) -> float:
    """One step of logistic descent for each card. Returns the mean log loss of HOLD beforehand."""
    states, rows = b.card_states(memory), np.empty(b.MOST_LOOKUPS, np.int64)
    sums, step = (
        np.empty(embeddings.shape[1], np.float32),
        np.empty(embeddings.shape[1], np.float32),
    )
    hidden_cards, theirs, loss = m.unseen(memory), deadwood(rival), 0.0
    cards = hidden_cards | memory[m.HAND]
    while cards:
        card, bit = first_index(cards), first_card(cards)
        cards ^= bit
        used = b.look_up(memory, states, card, readout.size > 0, rows)
        b.predict(embeddings, readout, rows, used, sums)
        step[:] = 0
        if bit & hidden_cards:
            step[b.HOLD] = flag(bit & rival != 0) - sums[b.HOLD]
            loss -= np.log(1 - abs(step[b.HOLD]) + 1e-7)
        if not bit & rival:
            after, melds = after_best_discard(rival | bit), deadwood(rival | bit) <= theirs
            step[b.DANGER] = flag(melds) - sums[b.DANGER]
            step[b.GIVES_GIN] = flag(after == 0) - sums[b.GIVES_GIN]
            step[b.GAIN] = flag(melds) * min(1.0, (theirs - after) / 20) - sums[b.GAIN]
        for output in range(b.OUTPUTS):
            step[output] *= rate
            for unit in range(readout.shape[1]):
                active = sums[b.OUTPUTS + unit]
                step[b.OUTPUTS + unit] += step[output] * readout[output, unit] * (active > 0)
                readout[output, unit] += step[output] * active
        for unit in range(readout.shape[1] * (len(readout) > b.HIDDEN_BIAS)):
            readout[b.HIDDEN_BIAS, unit] += step[b.OUTPUTS + unit]
        for index in range(used):
            row = rows[index]
            for column in range(len(step)):
                embeddings[row, column] += step[column]
    return loss / count(hidden_cards)


@uncached_kernel
def train_beliefs(
    batch: Batch, due: Ints, embeddings: Floats, readouts: Floats, rate: float
) -> float:
    loss = 0.0
    for index in due:
        seat, reading = batch.deals[index, TURN], batch.readings[index]
        memory, rival = batch.memories[index, seat], batch.memories[index, 1 - seat, m.HAND]
        before = readout_for(readouts, reading)
        readout = before.copy()
        loss += _fit(embeddings, readout, memory, rival, rate)
        for part in range(len(readouts)):
            share = _PART_RATE * reading[part - 1] if part else 1.0
            for row in range(readout.shape[0]):
                for unit in range(readout.shape[1]):
                    readouts[part, row, unit] += share * (readout[row, unit] - before[row, unit])
    return loss / max(1, len(due))
