"""The stages that make each set of weights, with checkpoints between and within them."""

import pickle
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from training.edge import Edge, edge_of
from training.learner import Learner, Rival
from training.lockstep import TABLES, new_floor
from undercut.bots.kernels.features import FEATURES, PLAIN_FEATURES
from undercut.bots.kernels.stakes import match_chances
from undercut.bots.network import save_brain
from undercut.bots.network_player import EXPERT, brain_at

_CHECKPOINTS_A_STAGE = 10


class Stage(NamedTuple):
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
OFFSHOOTS = ("best-response",)


class Progress(NamedTuple):
    name: str
    deals: int
    total: int
    belief_loss: float
    # Against the frozen rival, when there is one.
    edge: Edge | None


class _Checkpoint(NamedTuple):
    learner: Learner
    deals: int
    frozen: Rival | None


def train(name: str, folder: Path, scale: float, report: Callable[[Progress], None]) -> None:
    """Writes `name`.npz in the folder, going on from any checkpoint there."""
    stages = [stage._replace(deals=max(10, round(stage.deals * scale))) for stage in STAGES[name]]
    total = sum(stage.deals for stage in stages)
    learner, done, frozen = _resume(name, folder)
    stage_start = 0
    for stage in stages:
        if done < stage_start + stage.deals:
            frozen = frozen or (Rival(brain_at(EXPERT)) if stage.against_frozen else None)
            floor = new_floor(match_chances(), int(learner.chance.integers(2**31)), stage.variety)
            floor.counters[1] = done - stage_start
        while done < stage_start + stage.deals:
            results = np.zeros((TABLES, 3), np.float32)
            until = min(stage.deals, floor.counters[1] + stage.deals // _CHECKPOINTS_A_STAGE)
            while floor.counters[1] < until:
                left = 1 - floor.counters[1] / stage.deals
                rate = stage.last_rate + (stage.first_rate - stage.last_rate) * left**2
                learner.step(floor, frozen, rate, results)
                done = stage_start + min(stage.deals, int(floor.counters[1]))
                edge = edge_of(results) if frozen else None
                report(Progress(name, done, total, learner.belief_loss, edge))
            _save(_Checkpoint(learner, done, frozen), folder / f"{name}.checkpoint")
        stage_start += stage.deals
    save_brain(learner.brain(), folder / f"{name}.npz")


def _resume(name: str, folder: Path) -> _Checkpoint:
    for source in (name, "second") if name in OFFSHOOTS else (name,):
        path = folder / f"{source}.checkpoint"
        if path.exists():
            checkpoint: _Checkpoint = pickle.loads(path.read_bytes())
            return checkpoint
    shape = (PLAIN_FEATURES, 0) if name == "plain" else (FEATURES, 60)
    learner = Learner(*shape, seed=list(STAGES).index(name))
    return _Checkpoint(learner, 0, None)


def _save(checkpoint: _Checkpoint, path: Path) -> None:
    draft = path.with_suffix(".part")
    draft.write_bytes(pickle.dumps(checkpoint))
    draft.replace(path)
