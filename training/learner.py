"""An actor, a critic and beliefs that improve by playing."""

from copy import deepcopy
from typing import NamedTuple

import numpy as np

from training import self_play
from training.critic_features import CRITIC_FEATURES
from training.optimizer import Optimizer, random_layers
from training.self_play import BATCH_DEALS, POINTS, ROWS_STORED, WORTH, SelfPlayBatch
from undercut.bots.kernels.beliefs import EMBEDDING_ROWS, OUTPUTS
from undercut.bots.kernels.compiler import Floats, Ints
from undercut.bots.kernels.feature_names import FEATURES
from undercut.bots.kernels.referee import TURN
from undercut.bots.network import Weights, activations, score
from undercut.bots.network_player import knocks_for

_BATCH = 512
_NO_WORTHS = np.zeros(0, np.float32)


class FrozenRival(NamedTuple):
    """A player whose weights stay as they are."""

    weights: Weights

    def move(self, batch: SelfPlayBatch, due: Ints, results: Floats) -> None:
        scores = []
        for weights in filter(None, (self.weights, self.weights.second)):
            beliefs = (weights.belief_embeddings, weights.belief_readout)
            end = self_play.describe_decisions(batch, due, *beliefs, knocks_for(weights), False)
            scores.append(score(weights.actor, batch.rows[:end]))
        self_play.advance(batch, due, np.sum(scores, axis=0), _NO_WORTHS, results)


class Learner:
    """The networks in training, with their optimizers."""

    def __init__(self, features: int, belief_units: int, seed: int) -> None:
        self.chance = chance = np.random.default_rng(seed)
        self.embeddings = chance.normal(0, 0.05, (EMBEDDING_ROWS, OUTPUTS + belief_units)).astype(
            np.float32
        )
        self.embeddings[:, :OUTPUTS] = 0
        self.readout = chance.normal(0, 0.15, (OUTPUTS, belief_units)).astype(np.float32)
        self.actor = Optimizer(random_layers((features, 256, 128), chance))
        self.critic = Optimizer(random_layers((CRITIC_FEATURES, 256, 128), chance))
        self.forecaster = Optimizer(random_layers((FEATURES, 64, 32), chance))
        self.belief_loss = 0.7

    def weights(self) -> Weights:
        embeddings, readout = deepcopy((self.embeddings, self.readout))
        return Weights(embeddings, readout, self.actor.averaged(), self.forecaster.averaged())

    def step(
        self, batch: SelfPlayBatch, rival: FrozenRival | None, rate: float, results: Floats
    ) -> None:
        """One decision in each deal. With no rival, it plays both seats."""
        due = np.arange(BATCH_DEALS)
        if rival:
            rival.move(batch, np.flatnonzero(batch.deals[:, TURN] == 1), results)
            due = np.flatnonzero(batch.deals[:, TURN] == 0)
        self._learn(batch, due, rate, results)

    def _learn(self, batch: SelfPlayBatch, due: Ints, rate: float, results: Floats) -> None:
        knocks = 2 if len(self.actor.layers[0]) == FEATURES else 1
        end = self_play.describe_decisions(batch, due, self.embeddings, self.readout, knocks, True)
        rows, worths, starts = batch.rows[:end], batch.exact[:end], batch.starts[: len(due) + 1]
        seen = activations(self.actor.layers, rows)
        scores = seen[-1][:, 0]
        shares = self_play.row_shares(starts, scores)
        asked = np.flatnonzero((shares > 0) & (worths == self_play.UNKNOWN))
        worths[asked] = score(self.critic.layers, rows[asked])
        slope, used = self_play.actor_slope(starts, scores, shares, worths), np.flatnonzero(shares)
        self.actor.step([layer[used] for layer in seen[:-1]], slope[used], rate)
        sampled = np.ascontiguousarray(due[self.chance.integers(6) :: 6])
        loss = self_play.train_beliefs(
            batch, sampled, self.embeddings, self.readout, 3e-4 + 3 * rate
        )
        self.belief_loss += (loss - self.belief_loss) / 300
        self_play.advance(batch, due, scores, worths, results)
        if batch.counters[ROWS_STORED] > 4 * _BATCH:
            picked = self.chance.integers(
                min(batch.counters[ROWS_STORED], len(batch.replay_rows)), size=_BATCH
            )
            rows, targets = batch.replay_rows[picked], batch.replay_targets[picked]
            self.critic.fit(rows, targets[:, WORTH], rate)
            self.forecaster.fit(rows[:192], targets[:192, POINTS], rate)
