"""Teaches one of the expert's networks to use a reading, while another learns to make it."""

from pathlib import Path

import numpy as np

from training import actor_critic as ac
from training import batch as b
from training.critic_features import CRITIC_FEATURES
from training.learner import Learner, random_beliefs
from training.matches import Matches
from training.optimizer import Optimizer, random_layers
from training.stage import Stage, Step, latest
from undercut.bots.kernels.beliefs import HIDDEN_BIAS, OUTPUTS
from undercut.bots.kernels.compiler import Floats
from undercut.bots.kernels.habits import HABITS, READER_FEATURES, READING
from undercut.bots.network import Layers
from undercut.bots.reading import UPDATER_INPUTS
from undercut.bots.weight_files import SECOND, Reader

_MORE_BELIEF_UNITS = 32


class ReaderLearner(Learner):
    """It starts as the second network, with no use for the reading yet."""

    def __init__(self, folder: Path, chance: np.random.Generator) -> None:
        start = latest(SECOND, folder)
        more = random_beliefs(_MORE_BELIEF_UNITS, chance)[0][:, OUTPUTS:]
        embeddings = np.hstack([start.belief_embeddings, more])
        units = embeddings.shape[1] - OUTPUTS
        readouts = np.zeros((1 + READING, HIDDEN_BIAS + 1, units), np.float32)
        readouts[0, :OUTPUTS, :-_MORE_BELIEF_UNITS] = start.belief_readout
        # The new units each answer to some habits from the start, which speeds their learning.
        readouts[1:, HIDDEN_BIAS, -_MORE_BELIEF_UNITS:] = chance.normal(
            0, 0.15, (READING, _MORE_BELIEF_UNITS)
        )
        actor, critic = (_widened(start.actor, n) for n in (READER_FEATURES, CRITIC_FEATURES))
        super().__init__(embeddings, readouts, actor, critic, chance)
        self.updater = Optimizer(random_layers((UPDATER_INPUTS, 96, 48, HABITS), chance))

    def arrays(self) -> list[Floats]:
        actor, updater = self.actor.averaged(), self.updater.averaged()
        return Reader(self.embeddings, self.readouts, actor, updater).arrays()

    def begin(self, stage: Stage, folder: Path) -> Step:
        batch, experience = self.equipment_for(stage)
        planner = latest(SECOND, folder)
        matches = Matches(batch, stage.variety, planner, self.updater, self.chance)

        def step(rate: float) -> int:
            matches.play_rivals()
            self.learn(batch, experience, b.due_to(batch, 0), rate, stage)
            ac.store_returns(batch, experience, self.results)
            matches.fit_updater(2 * rate)
            return matches.deal_again()

        return step


def _widened(layers: Layers, inputs: int) -> Layers:
    first = np.pad(layers[0], ((0, inputs - len(layers[0])), (0, 0)))
    return [first, *(layer.copy() for layer in layers[1:])]
