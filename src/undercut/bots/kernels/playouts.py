"""Imagined deals, advanced together so that the network scores their options in one batch."""

import numpy as np

from undercut.bots.kernels.beliefs import believe
from undercut.bots.kernels.compiler import Floats, Ints, kernel
from undercut.bots.kernels.features import describe
from undercut.bots.kernels.options import CARD, KIND, going_gin, list_options
from undercut.bots.kernels.referee import TURN, play, reward
from undercut.bots.kernels.stakes import Chances


@kernel
def lay_out(
    tables: Ints, memories: Ints, table: Floats, mixer: Floats, chances: Chances,
    options: Ints, rows: Floats,
) -> Ints:  # fmt: skip
    """Fills `options` and `rows` for the decision at each table. Returns where each one's start."""
    starts = np.zeros(len(tables) + 1, np.int64)
    for index in range(len(tables)):
        memory, start = memories[index, tables[index, TURN]], starts[index]
        end = starts[index + 1] = start + list_options(memory, 2, 0, options[start:])
        beliefs = believe(memory, table, mixer)
        describe(rows[start:end], memory, beliefs, chances, options[start:end])
    return starts


@kernel
def advance(
    tables: Ints, memories: Ints, chances: Chances, options: Ints, starts: Ints, scores: Floats,
    worths: Floats,
) -> Ints:  # fmt: skip
    """Plays each table's best option. Fills in seat 0's `worths`, and says which deals ended."""
    ended = np.zeros(len(tables), np.int64)
    for index in range(len(tables)):
        seat, start, end = tables[index, TURN], starts[index], starts[index + 1]
        best = start
        for row in range(start, end):
            best = row if scores[row] > scores[best] else best
        gin = going_gin(memories[index, seat], options[start:end])
        option = options[best if gin < 0 else start + gin]
        ended[index], halves = play(tables[index], memories[index], option[KIND], option[CARD])
        worths[index] = reward(chances, memories[index, 0], -halves if seat else halves)
    return ended
