"""A trained player's weights, kept as plain arrays in a file that can run no code."""

from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

import numpy as np

from undercut.bots.kernels.beliefs import OUTPUTS, TABLE_ROWS
from undercut.bots.kernels.compiler import Floats
from undercut.bots.kernels.features import FEATURES
from undercut.rules.errors import MalformedError

# Weights and biases in turn, with a ReLU between layers and one output.
Layers = list[Floats]
_DEPTH = 6


class Brain(NamedTuple):
    belief_table: Floats
    belief_mixer: Floats
    # Scores options, in units of `POINTS_A_UNIT`. Only the gaps within a decision are exact.
    actor: Layers
    # The points that the deal will end in, in the same units.
    forecaster: Layers
    # Trained apart, so that the average of the two errs less than either.
    second: "Brain | None" = None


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


def save_brain(brain: Brain, path: Path) -> None:
    arrays = [brain.belief_table, brain.belief_mixer, *brain.actor, *brain.forecaster]
    draft = path.with_suffix(".part")
    with draft.open("wb") as file:
        np.savez_compressed(file, *[array.astype(np.float16) for array in arrays])
    draft.replace(path)


def load_brain(path: Path) -> Brain:
    try:
        with np.load(path, allow_pickle=False) as file:
            table, mixer, *layers = (file[name].astype(np.float32) for name in file.files)
        brain = Brain(table, mixer, layers[:_DEPTH], layers[_DEPTH:])
        # The kernels check no bounds, so the shapes are checked here.
        if table.shape != (TABLE_ROWS, OUTPUTS + mixer.shape[1]) or mixer.shape[:-1] != (OUTPUTS,):
            raise ValueError
        for network in (brain.actor, brain.forecaster):
            score(network, np.zeros((1, FEATURES), np.float32))
    except OSError as error:
        raise MalformedError(f"Can't read {path}: {error.strerror}.") from None
    except (ValueError, TypeError, IndexError, EOFError, BadZipFile):
        raise MalformedError(f"{path} doesn't hold weights for this version of Undercut.") from None
    return brain
