"""A trained player's weights, kept as plain arrays in a file that can run no code."""

from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

import numpy as np

from undercut.bots.kernels.beliefs import EMBEDDING_ROWS, OUTPUTS
from undercut.bots.kernels.compiler import Floats
from undercut.bots.kernels.feature_names import FEATURES
from undercut.rules.errors import MalformedError

# Weights and biases in turn, with a ReLU between layers and one output.
Layers = list[Floats]
_DEPTH = 6


class Weights(NamedTuple):
    """All that a network player has learned."""

    belief_embeddings: Floats
    belief_readout: Floats
    # Scores options, in units of `POINTS_A_UNIT`. Only the gaps within a decision are exact.
    actor: Layers
    # The points that the deal will end in, in the same units.
    forecaster: Layers
    # Trained apart, so that the average of the two errs less than either.
    second: "Weights | None" = None


def activations(layers: Layers, rows: Floats) -> list[Floats]:
    """The input, each hidden layer, then the output."""
    found = [rows[:, : len(layers[0])]]
    for depth in range(0, len(layers), 2):
        after = found[-1] @ layers[depth]
        after += layers[depth + 1]
        found.append(after if depth + 2 == len(layers) else np.maximum(after, 0, out=after))
    return found


def score(layers: Layers, rows: Floats) -> Floats:
    return activations(layers, rows)[-1][:, 0]


def save_weights(weights: Weights, path: Path) -> None:
    arrays = [
        weights.belief_embeddings,
        weights.belief_readout,
        *weights.actor,
        *weights.forecaster,
    ]
    draft = path.with_suffix(".part")
    with draft.open("wb") as file:
        np.savez_compressed(file, *[array.astype(np.float16) for array in arrays])
    draft.replace(path)


def load_weights(path: Path) -> Weights:
    try:
        with np.load(path, allow_pickle=False) as file:
            embeddings, readout, *layers = (file[name].astype(np.float32) for name in file.files)
        weights = Weights(embeddings, readout, layers[:_DEPTH], layers[_DEPTH:])
        # The kernels check no bounds, so the shapes are checked here.
        if embeddings.shape != (EMBEDDING_ROWS, OUTPUTS + readout.shape[1]) or readout.shape[
            :-1
        ] != (OUTPUTS,):
            raise ValueError
        for network in (weights.actor, weights.forecaster):
            score(network, np.zeros((1, FEATURES), np.float32))
    except OSError as error:
        raise MalformedError(f"Can't read {path}: {error.strerror}.") from None
    except (ValueError, TypeError, IndexError, EOFError, BadZipFile):
        raise MalformedError(f"{path} doesn't hold weights for this version of Undercut.") from None
    return weights
