"""What a recipe asks of a learner."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, Protocol

from undercut.bots.kernels.compiler import Floats
from undercut.bots.weight_files import Weights, load_weights

# Given a learning rate, it makes about one decision in each deal, and counts the deals that end.
Step = Callable[[float], int]


class Stage(NamedTuple):
    """A stretch of training, over which the learning rate falls."""

    deals: int
    first_rate: float
    last_rate: float
    # The share of deals with other rules than a plain match to 100.
    variety: float = 0.0
    # Learn to beat the expert's first two networks, instead of by self-play.
    against_frozen: bool = False
    # Leave the actor alone, while a new critic learns what its play is worth.
    warming: bool = False


class Trainee(Protocol):
    """Whatever makes one file of weights. It is pickled in checkpoints."""

    def begin(self, stage: Stage, folder: Path) -> Step: ...

    def status(self) -> str: ...

    def arrays(self) -> list[Floats]: ...


def latest(shipped: Path, folder: Path) -> Weights:
    """These weights as trained in this folder, or else as shipped."""
    own = folder / shipped.name
    return load_weights(own if own.exists() else shipped)
