"""The decisions that a learner keeps to learn from."""

from typing import NamedTuple

import numpy as np

from training.batch import BATCH_DEALS, LONGEST
from training.compiler import uncached_kernel
from undercut.bots.kernels.compiler import Floats, Ints

_REPLAY_SIZE = 131_072
_SAMPLE = 512


class Experience(NamedTuple):
    """Each seat's decisions in the deals in play, and earlier ones with their targets."""

    # The row chosen, and what the learner noted of it at the time.
    chosen_rows: Floats
    notes: Floats
    counts: Ints
    # The newest overwrite the oldest.
    replay_rows: Floats
    replay_targets: Floats
    stored: Ints


def new_experience(features: int, notes: int, targets: int) -> Experience:
    return Experience(
        np.zeros((BATCH_DEALS, 2, LONGEST, features), np.float32),
        np.zeros((BATCH_DEALS, 2, LONGEST, notes), np.float32),
        np.zeros((BATCH_DEALS, 2), np.int64),
        np.zeros((_REPLAY_SIZE, features), np.float32),
        np.zeros((_REPLAY_SIZE, targets), np.float32),
        np.zeros(1, np.int64),
    )


def sample(experience: Experience, chance: np.random.Generator) -> tuple[Floats, Floats] | None:
    """Rows and their targets, once there are enough."""
    if experience.stored[0] <= 4 * _SAMPLE:
        return None
    picked = chance.integers(min(experience.stored[0], _REPLAY_SIZE), size=_SAMPLE)
    return experience.replay_rows[picked], experience.replay_targets[picked]


@uncached_kernel
def keep_choice(experience: Experience, index: int, seat: int, row: Floats) -> Floats:
    """Returns the place for its notes."""
    step = experience.counts[index, seat]
    experience.counts[index, seat] += 1
    for column in range(experience.chosen_rows.shape[-1]):
        experience.chosen_rows[index, seat, step, column] = row[column]
    notes: Floats = experience.notes[index, seat, step]
    return notes


@uncached_kernel
def store(experience: Experience, row: Floats) -> Floats:
    """Returns the place for its targets."""
    slot = experience.stored[0] % _REPLAY_SIZE
    experience.stored[0] += 1
    for column in range(experience.replay_rows.shape[1]):
        experience.replay_rows[slot, column] = row[column]
    targets: Floats = experience.replay_targets[slot]
    return targets
