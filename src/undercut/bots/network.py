"""Small ReLU networks, as lists of plain arrays."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

import numpy as np

from undercut.bots.kernels.compiler import Floats

# Weights and biases in turn, with a ReLU between layers.
Layers = list[Floats]


def activations(layers: Layers, rows: Floats) -> list[Floats]:
    """The input, each hidden layer, then the output."""
    found = [rows[:, : len(layers[0])]]
    for depth in range(0, len(layers), 2):
        after = found[-1] @ layers[depth]
        after += layers[depth + 1]
        found.append(after if depth + 2 == len(layers) else np.maximum(after, 0, out=after))
    return found


def outputs(layers: Layers, rows: Floats) -> Floats:
    return activations(layers, rows)[-1]


def score(layers: Layers, rows: Floats) -> Floats:
    return outputs(layers, rows)[:, 0]


def score_each(layers: Layers, decisions: Sequence[Floats]) -> list[Floats]:
    """Scores the rows of many decisions in one batch."""
    if len(decisions) < 2:
        return [score(layers, rows) for rows in decisions]
    scores = score(layers, np.concatenate(decisions))
    return [scores[start:end] for start, end in pairwise((0, *accumulate(map(len, decisions))))]
