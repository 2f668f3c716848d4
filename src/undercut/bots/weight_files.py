"""What training has learned, kept as plain arrays in files that can run no code."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

import numpy as np

from undercut.bots.kernels.beliefs import EMBEDDING_ROWS, OUTPUTS
from undercut.bots.kernels.compiler import Floats
from undercut.bots.kernels.feature_names import FEATURES
from undercut.bots.network import Layers, score
from undercut.rules.errors import MalformedError

SHIPPED = Path(__file__).with_name("weights")
EXPERT, SECOND, PLAIN, READER, FORECASTER = (
    SHIPPED / f"{name}.npz" for name in ("expert", "second", "plain", "reader", "forecaster")
)
_DEPTH = 6


class Weights(NamedTuple):
    """All that a network player has learned."""

    belief_embeddings: Floats
    belief_readout: Floats
    # Scores options, in units of `POINTS_A_UNIT`. Only the gaps within a decision are exact.
    actor: Layers
    # Trained apart, so that the average of the two errs less than either.
    second: "Weights | None" = None

    def arrays(self) -> list[Floats]:
        return [self.belief_embeddings, self.belief_readout, *self.actor]


class Reader(NamedTuple):
    """A network player that is told its rival's habits, with the network that reads them."""

    belief_embeddings: Floats
    # See `readout_for`.
    belief_readouts: Floats
    actor: Layers
    # From a reading and one more deal's evidence, the habits' log odds.
    updater: Layers

    def arrays(self) -> list[Floats]:
        return [self.belief_embeddings, self.belief_readouts, *self.actor, *self.updater]


def save_arrays(arrays: Sequence[Floats], path: Path) -> None:
    draft = path.with_suffix(".part")
    with draft.open("wb") as file:
        np.savez_compressed(file, *[array.astype(np.float16) for array in arrays])
    draft.replace(path)


def load_arrays(path: Path) -> list[Floats]:
    with _naming(path), np.load(path, allow_pickle=False) as file:
        return [file[name].astype(np.float32) for name in file.files]


def load_weights(path: Path) -> Weights:
    """Any arrays after the actor's are ignored: earlier releases kept a small forecaster there."""
    arrays = load_arrays(path)
    with _naming(path):
        embeddings, readout, *layers = arrays
        # The kernels check no bounds, so the shapes are checked here.
        outputs, units = readout.shape
        if outputs != OUTPUTS or embeddings.shape != (EMBEDDING_ROWS, OUTPUTS + units):
            raise ValueError
        score(layers[:_DEPTH], np.zeros((1, FEATURES), np.float32))
        return Weights(embeddings, readout, layers[:_DEPTH])


def load_reader(path: Path) -> Reader:
    embeddings, readouts, *layers = load_arrays(path)
    return Reader(embeddings, readouts, layers[:_DEPTH], layers[_DEPTH:])


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise MalformedError(f"Can't read {path}: {error.strerror}.") from None
    except (ValueError, TypeError, IndexError, EOFError, BadZipFile):
        raise MalformedError(f"{path} doesn't hold weights for this version of Undercut.") from None
