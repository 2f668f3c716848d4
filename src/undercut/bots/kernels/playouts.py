"""Sampled deals, advanced together so that the network scores their options in one batch."""

import numpy as np

from undercut.bots.kernels.beliefs import estimate_beliefs
from undercut.bots.kernels.compiler import Floats, Ints, kernel
from undercut.bots.kernels.features import describe
from undercut.bots.kernels.options import CARD, KIND, going_gin, list_options
from undercut.bots.kernels.referee import TURN, play, reward
from undercut.bots.kernels.stakes import Chances


@kernel
def describe_decisions(
    deals: Ints, memories: Ints, embeddings: Floats, readout: Floats, chances: Chances,
    options: Ints, rows: Floats,
) -> Ints:  # fmt: skip
    """Fills `options` and `rows` for each deal's decision. Returns where each one's rows start."""
    starts = np.zeros(len(deals) + 1, np.int64)
    for index in range(len(deals)):
        memory, start = memories[index, deals[index, TURN]], starts[index]
        end = starts[index + 1] = start + list_options(memory, 2, 0, options[start:])
        beliefs = estimate_beliefs(memory, embeddings, readout)
        describe(rows[start:end], memory, beliefs, chances, options[start:end])
    return starts


@kernel
def advance(
    deals: Ints, memories: Ints, chances: Chances, options: Ints, starts: Ints, scores: Floats,
    worths: Floats,
) -> Ints:  # fmt: skip
    """Plays each deal's best option. Fills in seat 0's `worths`, and says which deals ended."""
    ended = np.zeros(len(deals), np.int64)
    for index in range(len(deals)):
        seat, start, end = deals[index, TURN], starts[index], starts[index + 1]
        best = start
        for row in range(start, end):
            best = row if scores[row] > scores[best] else best
        gin = going_gin(memories[index, seat], options[start:end])
        option = options[best if gin < 0 else start + gin]
        ended[index], halves = play(deals[index], memories[index], option[KIND], option[CARD])
        worths[index] = reward(chances, memories[index, 0], -halves if seat else halves)
    return ended
