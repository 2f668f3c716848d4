"""The sums by which a critic learns from play, and an actor learns from the critic."""

import numpy as np

from training.batch import Batch
from training.compiler import uncached_kernel
from training.critic_features import TRUE_HABITS, add_critic_features
from training.experience import Experience, keep_choice, store
from undercut.bots.kernels import memory as m
from undercut.bots.kernels import options as o
from undercut.bots.kernels import referee as r
from undercut.bots.kernels.compiler import Floats, Ints
from undercut.bots.kernels.habits import HABITS

UNKNOWN = 99.0
# A choice's notes: its worth, and the best option's.
CHOSEN, BEST = range(2)
NOTES = 2
_LAMBDA = 0.5


@uncached_kernel
def show_critic(batch: Batch, due: Ints) -> Floats:
    """Fills the critic's columns. Returns the exact worth of each option that ends its deal."""
    worths = np.full(batch.starts[len(due)], UNKNOWN, np.float32)
    for position, index in enumerate(due):
        seat, chances = batch.deals[index, r.TURN], batch.chances[batch.edges[index]]
        memory, rival = batch.memories[index, seat], batch.memories[index, 1 - seat, m.HAND]
        start, end = batch.starts[position], batch.starts[position + 1]
        add_critic_features(batch.rows[start:end], memory, rival, chances, batch.options[start:end])
        for row in range(start, end):
            for habit in range(HABITS):
                batch.rows[row, TRUE_HABITS + habit] = batch.habits[index, habit]
            kind, card = batch.options[row, o.KIND], batch.options[row, o.CARD]
            if kind == o.SHED and r.is_last_discard(memory):
                worths[row] = 0.0
            elif kind == o.KNOCK:
                halves = r.half_points(memory, o.kept_after(memory, kind, card), rival)
                worths[row] = r.reward(chances, memory, halves)
    return worths


@uncached_kernel
def row_shares(starts: Ints, scores: Floats) -> Floats:
    """How much each row matters to the actor: most near the best. Each decision's add up to 1.

    Most rows are far behind, so those are sampled, which halves the work of learning.
    """
    shares = np.zeros(len(scores), np.float32)
    for decision in range(len(starts) - 1):
        start, end = starts[decision], starts[decision + 1]
        top, total = scores[start:end].max(), 0.0
        for row in range(start, end):
            share = np.exp(max(-30.0, (scores[row] - top) / 0.1)) + 0.02
            shares[row] = max(share, 0.6) if np.random.random() * 0.6 < share else 0.0
            total += shares[row]
        for row in range(start, end):
            shares[row] /= total
    return shares


@uncached_kernel
def actor_slope(starts: Ints, scores: Floats, shares: Floats, worths: Floats) -> Floats:
    """Pulls the gaps between scores toward the critic's. Also fills in the unsampled `worths`."""
    slope = np.empty(len(scores), np.float32)
    for decision in range(len(starts) - 1):
        start, end = starts[decision], starts[decision + 1]
        mean = 0.0
        for row in range(start, end):
            mean += shares[row] * (scores[row] - worths[row])
        for row in range(start, end):
            error = scores[row] - worths[row] - 0.99 * mean
            slope[row] = shares[row] * error / (len(starts) - 1)
            if worths[row] == UNKNOWN:
                worths[row] = scores[row] - mean
    return slope


@uncached_kernel
def _choose(scores: Floats, temperature: float) -> int:
    """A softmax draw, by Gumbel noise."""
    best, chosen = -1e9, 0
    for index in range(len(scores)):
        noisy = scores[index] - temperature * np.log(-np.log(1e-9 + np.random.random() * 0.999999))
        if noisy > best:
            best, chosen = noisy, index
    return chosen


@uncached_kernel
def explore(
    batch: Batch, experience: Experience, due: Ints, best: Ints, scores: Floats, worths: Floats
) -> Ints:
    """Picks a row for each decision, not always the `best`, and keeps it."""
    rows = best.copy()
    for position, index in enumerate(due):
        seat, start, end = (
            batch.deals[index, r.TURN],
            batch.starts[position],
            batch.starts[position + 1],
        )
        if o.going_gin(batch.memories[index, seat], batch.options[start:end]) < 0:
            temperature = 0.15 if np.random.random() < 0.1 else 0.01
            rows[position] = start + _choose(scores[start:end], temperature)
        notes = keep_choice(experience, index, seat, batch.rows[rows[position]])
        notes[CHOSEN], notes[BEST] = worths[rows[position]], worths[best[position]]
    return rows


@uncached_kernel
def store_returns(batch: Batch, experience: Experience, results: Floats) -> None:
    """Stores the decisions of each ended deal with their Q(lambda) returns.

    Adds seat 0's reward to `results`: the count, the sum and the squares.
    """
    for index in np.flatnonzero(batch.ended):
        chances = batch.chances[batch.edges[index]]
        for seat in range(2):
            halves = -batch.halves[index] if seat else batch.halves[index]
            target = r.reward(chances, batch.memories[index, seat], halves)
            for power in range(3 * (seat == 0)):
                results[power] += target**power
            for step in range(experience.counts[index, seat] - 1, -1, -1):
                store(experience, experience.chosen_rows[index, seat, step])[0] = target
                notes = experience.notes[index, seat, step]
                target = notes[BEST] + _LAMBDA * (target - notes[CHOSEN])
            experience.counts[index, seat] = 0
