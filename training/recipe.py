"""The stages that make each set of weights, with checkpoints between and within them."""

import pickle
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from training.gain import Gain, gain_of
from training.learner import FrozenRival, Learner
from training.self_play import BATCH_DEALS, DEALS_ENDED, new_batch
from undercut.bots.kernels.feature_names import FEATURES, PLAIN_FEATURES
from undercut.bots.kernels.stakes import match_chances
from undercut.bots.network import save_weights
from undercut.bots.network_player import EXPERT, weights_at
from undercut.rules.errors import MalformedError

_CHECKPOINTS_A_STAGE = 10


class Stage(NamedTuple):
    """A stretch of training, over which the learning rate falls."""

    deals: int
    first_rate: float
    last_rate: float
    # The share of deals with other rules than a plain match to 100.
    variety: float = 0.0
    # Learn to beat the installed expert's networks, instead of by self-play.
    against_frozen: bool = False


_SECOND = (Stage(600_000, 2e-3, 6e-5, 0.3), Stage(1_000_000, 8e-4, 3e-5, 0.3))
STAGES = {
    "second": _SECOND,
    "expert": (Stage(300_000, 2e-3, 6e-5, 0.3), Stage(500_000, 8e-4, 3e-5, 0.3)),
    "plain": (Stage(300_000, 2e-3, 6e-5),),
    "best-response": (*_SECOND, Stage(200_000, 4e-4, 3e-5, against_frozen=True)),
}
# These go on from the second's checkpoint, whose stages they share.
CONTINUED = ("best-response",)


class Progress(NamedTuple):
    """How far one network's training has got."""

    name: str
    deals: int
    total: int
    belief_loss: float
    # Against the frozen rival, when there is one.
    gain: Gain | None


class _Checkpoint(NamedTuple):
    learner: Learner
    deals: int
    frozen: FrozenRival | None


def train(name: str, folder: Path, scale: float, report: Callable[[Progress], None]) -> None:
    """Writes `name`.npz in the folder, going on from any checkpoint there."""
    stages = [stage._replace(deals=max(10, round(stage.deals * scale))) for stage in STAGES[name]]
    total = sum(stage.deals for stage in stages)
    learner, done, frozen = _resume(name, folder)
    stage_start = 0
    for stage in stages:
        if done < stage_start + stage.deals:
            frozen = frozen or (FrozenRival(weights_at(EXPERT)) if stage.against_frozen else None)
            batch = new_batch(match_chances(), int(learner.chance.integers(2**31)), stage.variety)
            batch.counters[DEALS_ENDED] = done - stage_start
        while done < stage_start + stage.deals:
            results = np.zeros((BATCH_DEALS, 3), np.float32)
            until = min(
                stage.deals, batch.counters[DEALS_ENDED] + stage.deals // _CHECKPOINTS_A_STAGE
            )
            while batch.counters[DEALS_ENDED] < until:
                left = 1 - batch.counters[DEALS_ENDED] / stage.deals
                rate = stage.last_rate + (stage.first_rate - stage.last_rate) * left**2
                learner.step(batch, frozen, rate, results)
                done = stage_start + min(stage.deals, int(batch.counters[DEALS_ENDED]))
                gain = gain_of(results) if frozen else None
                report(Progress(name, done, total, learner.belief_loss, gain))
            _save(_Checkpoint(learner, done, frozen), folder / f"{name}.checkpoint")
        stage_start += stage.deals
    save_weights(learner.weights(), folder / f"{name}.npz")


def _resume(name: str, folder: Path) -> _Checkpoint:
    for source in (name, "second") if name in CONTINUED else (name,):
        path = folder / f"{source}.checkpoint"
        if path.exists():
            try:
                checkpoint: _Checkpoint = pickle.loads(path.read_bytes())
            except (AttributeError, ImportError):
                raise MalformedError(f"{path} is from another version. Delete it.") from None
            return checkpoint
    shape = (PLAIN_FEATURES, 0) if name == "plain" else (FEATURES, 60)
    learner = Learner(*shape, seed=list(STAGES).index(name))
    return _Checkpoint(learner, 0, None)


def _save(checkpoint: _Checkpoint, path: Path) -> None:
    draft = path.with_suffix(".part")
    draft.write_bytes(pickle.dumps(checkpoint))
    draft.replace(path)
