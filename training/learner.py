"""An actor, a critic and beliefs that improve by playing."""

from copy import deepcopy
from typing import NamedTuple

import numpy as np

from training import lockstep
from training.descent import Descent, random_layers
from training.hindsight import CRITIC_FEATURES
from training.lockstep import TABLES, Floor
from undercut.bots.kernels.beliefs import OUTPUTS, TABLE_ROWS
from undercut.bots.kernels.compiler import Floats, Ints
from undercut.bots.kernels.features import FEATURES
from undercut.bots.kernels.referee import TURN
from undercut.bots.network import Brain, activations, score
from undercut.bots.network_player import knocks_for

_BATCH = 512
_NO_WORTHS = np.zeros(0, np.float32)


class Rival(NamedTuple):
    """A frozen player."""

    brain: Brain

    def move(self, floor: Floor, due: Ints, results: Floats) -> None:
        scores = []
        for brain in filter(None, (self.brain, self.brain.second)):
            beliefs = (brain.belief_table, brain.belief_mixer)
            end = lockstep.lay_out(floor, due, *beliefs, knocks_for(brain), False)
            scores.append(score(brain.actor, floor.rows[:end]))
        lockstep.advance(floor, due, np.sum(scores, axis=0), _NO_WORTHS, results)


class Learner:
    def __init__(self, features: int, belief_units: int, seed: int) -> None:
        self.chance = chance = np.random.default_rng(seed)
        self.table = chance.normal(0, 0.05, (TABLE_ROWS, OUTPUTS + belief_units)).astype(np.float32)
        self.table[:, :OUTPUTS] = 0
        self.mixer = chance.normal(0, 0.15, (OUTPUTS, belief_units)).astype(np.float32)
        self.actor = Descent(random_layers((features, 256, 128), chance))
        self.critic = Descent(random_layers((CRITIC_FEATURES, 256, 128), chance))
        self.forecaster = Descent(random_layers((FEATURES, 64, 32), chance))
        self.belief_loss = 0.7

    def brain(self) -> Brain:
        table, mixer = deepcopy((self.table, self.mixer))
        return Brain(table, mixer, self.actor.averaged(), self.forecaster.averaged())

    def step(self, floor: Floor, rival: Rival | None, rate: float, results: Floats) -> None:
        """One decision at each table. With no rival, it plays both seats."""
        due = np.arange(TABLES)
        if rival:
            rival.move(floor, np.flatnonzero(floor.tables[:, TURN] == 1), results)
            due = np.flatnonzero(floor.tables[:, TURN] == 0)
        self._learn(floor, due, rate, results)

    def _learn(self, floor: Floor, due: Ints, rate: float, results: Floats) -> None:
        knocks = 2 if len(self.actor.layers[0]) == FEATURES else 1
        end = lockstep.lay_out(floor, due, self.table, self.mixer, knocks, True)
        rows, worths, starts = floor.rows[:end], floor.exact[:end], floor.starts[: len(due) + 1]
        seen = activations(self.actor.layers, rows)
        scores = seen[-1][:, 0]
        weights = lockstep.attention(starts, scores)
        asked = np.flatnonzero((weights > 0) & (worths == lockstep.UNKNOWN))
        worths[asked] = score(self.critic.layers, rows[asked])
        slope, used = lockstep.actor_slope(starts, scores, weights, worths), np.flatnonzero(weights)
        self.actor.step([layer[used] for layer in seen[:-1]], slope[used], rate)
        studied = np.ascontiguousarray(due[self.chance.integers(6) :: 6])
        loss = lockstep.study_rivals(floor, studied, self.table, self.mixer, 3e-4 + 3 * rate)
        self.belief_loss += (loss - self.belief_loss) / 300
        lockstep.advance(floor, due, scores, worths, results)
        if floor.counters[0] > 4 * _BATCH:
            picked = self.chance.integers(min(floor.counters[0], len(floor.ring)), size=_BATCH)
            rows, targets = floor.ring[picked], floor.ring_targets[picked]
            self.critic.fit(rows, targets[:, 0], rate)
            self.forecaster.fit(rows[:192], targets[:192, 1], rate)
