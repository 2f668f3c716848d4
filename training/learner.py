"""An actor, a critic and beliefs that improve by playing."""

from pathlib import Path

import numpy as np

from training import actor_critic as ac
from training import batch as b
from training.batch import Batch
from training.belief_fitting import train_beliefs
from training.critic_features import CRITIC_FEATURES
from training.experience import Experience, new_experience, sample
from training.gain import gain_of
from training.optimizer import Optimizer, random_layers
from training.stage import Stage, Step, latest
from undercut.bots.kernels.beliefs import EMBEDDING_ROWS, OUTPUTS
from undercut.bots.kernels.compiler import Floats, Ints
from undercut.bots.kernels.feature_names import FEATURES
from undercut.bots.network import Layers, activations, score
from undercut.bots.weight_files import EXPERT, SECOND, Weights

HIDDEN = (256, 128)


class Learner:
    """The networks in training, with their optimizers. It plays itself, or a frozen expert."""

    def __init__(
        self,
        embeddings: Floats,
        readouts: Floats,
        actor: Layers,
        critic: Layers,
        chance: np.random.Generator,
    ) -> None:
        self.chance = chance
        self.embeddings = embeddings
        self.readouts = readouts
        self.actor = Optimizer(actor)
        self.critic = Optimizer(critic)
        self.belief_loss = 0.7
        # Seat 0's rewards in this stage, when it has a rival.
        self.results = np.zeros(3, np.float32)

    def arrays(self) -> list[Floats]:
        return Weights(self.embeddings, self.readouts[0], self.actor.averaged()).arrays()

    def status(self) -> str:
        return str(gain_of(self.results) if self.results[0] else f"loss {self.belief_loss:.3f}")

    def begin(self, stage: Stage, folder: Path) -> Step:
        batch, experience = self.equipment_for(stage)
        rival = None
        if stage.against_frozen:
            rival = latest(EXPERT, folder)._replace(second=latest(SECOND, folder))

        def step(rate: float) -> int:
            while rival and len(due := b.due_to(batch, 1)):
                b.list_decisions(batch, due, 2, False)
                scores = b.frozen_scores(batch, due, rival)
                b.play_rows(batch, due, b.best_rows(batch, due, scores))
            self.learn(batch, experience, np.flatnonzero(batch.ended == 0), rate, stage)
            ac.store_returns(batch, experience, self.results if rival else self.results.copy())
            return b.deal_again(batch, stage.variety)

        return step

    def equipment_for(self, stage: Stage) -> tuple[Batch, Experience]:
        self.results[:] = 0
        batch = b.new_batch(int(self.chance.integers(2**31)), stage.variety)
        return batch, new_experience(CRITIC_FEATURES, ac.NOTES, 1)

    def learn(
        self, batch: Batch, experience: Experience, due: Ints, rate: float, stage: Stage
    ) -> None:
        """Makes one decision in each of these deals."""
        is_plain = len(self.actor.layers[0]) < FEATURES
        end = b.list_decisions(batch, due, 1 if is_plain else 2, not is_plain)
        b.describe_decisions(batch, due, self.embeddings, self.readouts)
        rows, starts, worths = (
            batch.rows[:end],
            batch.starts[: len(due) + 1],
            ac.show_critic(batch, due),
        )
        seen = activations(self.actor.layers, rows)
        scores = seen[-1][:, 0]
        shares = ac.row_shares(starts, scores)
        asked = np.flatnonzero((shares > 0) & (worths == ac.UNKNOWN))
        worths[asked] = score(self.critic.layers, rows[asked])
        slope, used = ac.actor_slope(starts, scores, shares, worths), np.flatnonzero(shares)
        if not stage.warming:
            self.actor.step([layer[used] for layer in seen[:-1]], slope[used, None], rate)
        sampled = np.ascontiguousarray(due[self.chance.integers(6) :: 6])
        loss = train_beliefs(batch, sampled, self.embeddings, self.readouts, 3e-4 + 3 * rate)
        self.belief_loss += (loss - self.belief_loss) / 300
        best = b.best_rows(batch, due, scores)
        b.play_rows(batch, due, ac.explore(batch, experience, due, best, scores, worths))
        if examples := sample(experience, self.chance):
            self.critic.fit(*examples, rate)


def random_beliefs(units: int, chance: np.random.Generator) -> tuple[Floats, Floats]:
    embeddings = chance.normal(0, 0.05, (EMBEDDING_ROWS, OUTPUTS + units)).astype(np.float32)
    embeddings[:, :OUTPUTS] = 0
    return embeddings, chance.normal(0, 0.15, (OUTPUTS, units)).astype(np.float32)


def new_learner(features: int, belief_units: int, chance: np.random.Generator) -> Learner:
    embeddings, readout = random_beliefs(belief_units, chance)
    actor = random_layers((features, *HIDDEN, 1), chance)
    critic = random_layers((CRITIC_FEATURES, *HIDDEN, 1), chance)
    return Learner(embeddings, readout[None], actor, critic, chance)
