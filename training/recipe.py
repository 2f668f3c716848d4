"""The stages that make each file of weights, with checkpoints between and within them."""

import pickle
from collections.abc import Callable
from pathlib import Path
from time import monotonic
from typing import NamedTuple

import numpy as np

from training.forecast_learner import ForecastLearner
from training.learner import new_learner
from training.reader_learner import ReaderLearner
from training.stage import Stage, Trainee
from undercut.bots.kernels.feature_names import FEATURES, PLAIN_FEATURES
from undercut.bots.weight_files import save_arrays
from undercut.rules.errors import MalformedError

_CHECKPOINTS_A_STAGE = 10
_SECONDS_A_REPORT = 0.5

_SECOND = (Stage(600_000, 2e-3, 6e-5, 0.3), Stage(1_000_000, 8e-4, 3e-5, 0.3))
STAGES = {
    "second": _SECOND,
    "expert": (Stage(300_000, 2e-3, 6e-5, 0.3), Stage(500_000, 8e-4, 3e-5, 0.3)),
    "plain": (Stage(300_000, 2e-3, 6e-5),),
    "best-response": (*_SECOND, Stage(200_000, 4e-4, 3e-5, against_frozen=True)),
    "reader": (Stage(40_000, 1e-3, 5e-4, 0.12, warming=True), Stage(560_000, 6e-4, 2e-5, 0.12)),
    "forecaster": (Stage(200_000, 1e-3, 2e-5, 0.3),),
}
# These start from the others, so they wait for them.
LATER = ("reader", "forecaster", "best-response")


class Progress(NamedTuple):
    """How far one file's training has got."""

    name: str
    deals: int
    total: int
    status: str


class _Checkpoint(NamedTuple):
    trainee: Trainee
    deals: int


def train(name: str, folder: Path, scale: float, report: Callable[[Progress], None]) -> None:
    """Writes `name`.npz in the folder, going on from any checkpoint there."""
    stages = [stage._replace(deals=max(10, round(stage.deals * scale))) for stage in STAGES[name]]
    total = sum(stage.deals for stage in stages)
    trainee, done = _resume(name, folder)
    stage_end, reported = 0, 0.0
    for stage in stages:
        stage_end += stage.deals
        if done >= stage_end:
            continue
        step = trainee.begin(stage, folder)
        while done < stage_end:
            until = min(stage_end, done + stage.deals // _CHECKPOINTS_A_STAGE)
            while done < until:
                left = (stage_end - done) / stage.deals
                rate = stage.last_rate + (stage.first_rate - stage.last_rate) * left**2
                done = min(stage_end, done + step(rate))
                if done == total or monotonic() > reported + _SECONDS_A_REPORT:
                    report(Progress(name, done, total, trainee.status()))
                    reported = monotonic()
            _save(_Checkpoint(trainee, done), folder / f"{name}.checkpoint")
    save_arrays(trainee.arrays(), folder / f"{name}.npz")


def _resume(name: str, folder: Path) -> _Checkpoint:
    # The best response goes on from the second's checkpoint, whose stages it shares.
    for source in (name, "second") if name == "best-response" else (name,):
        path = folder / f"{source}.checkpoint"
        if path.exists():
            try:
                checkpoint: _Checkpoint = pickle.loads(path.read_bytes())
            except (AttributeError, ImportError, TypeError):
                raise MalformedError(f"{path} is from another version. Delete it.") from None
            return checkpoint
    return _Checkpoint(_new_trainee(name, folder), 0)


def _new_trainee(name: str, folder: Path) -> Trainee:
    chance = np.random.default_rng(list(STAGES).index(name))
    if name == "reader":
        return ReaderLearner(folder, chance)
    if name == "forecaster":
        return ForecastLearner(folder, chance)
    return new_learner(*((PLAIN_FEATURES, 0) if name == "plain" else (FEATURES, 60)), chance)


def _save(checkpoint: _Checkpoint, path: Path) -> None:
    draft = path.with_suffix(".part")
    draft.write_bytes(pickle.dumps(checkpoint))
    draft.replace(path)
