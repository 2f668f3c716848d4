"""Many deals advanced one decision at a time, so that the networks see large batches."""

from typing import NamedTuple

import numpy as np

from training.belief_fitting import fit_beliefs
from training.compiler import uncached_kernel
from training.critic_features import CRITIC_FEATURES, add_critic_features
from training.dealing import CARDS, deal_at_random
from undercut.bots.kernels import memory as m
from undercut.bots.kernels import options as o
from undercut.bots.kernels import referee as r
from undercut.bots.kernels.beliefs import estimate_beliefs
from undercut.bots.kernels.bits import only
from undercut.bots.kernels.compiler import Floats, Ints
from undercut.bots.kernels.features import describe
from undercut.bots.kernels.stakes import POINTS_A_UNIT, Chances

BATCH_DEALS = 256
_LONGEST = 104
_REPLAY_SIZE = 131_072
_LAMBDA = 0.5
UNKNOWN = 99.0
# A batch's counters.
ROWS_STORED, DEALS_ENDED = range(2)
# A stored row's targets: what it turned out to be worth, and the points that its deal ended in.
WORTH, POINTS = range(2)


class SelfPlayBatch(NamedTuple):
    """The deals in play, and the decisions kept from them to learn from."""

    deals: Ints
    memories: Ints
    chances: Chances
    variety: float
    # The present decisions: their options and rows, where each deal's rows start, and the exact
    # worth of each option that ends its deal.
    options: Ints
    rows: Floats
    starts: Ints
    exact: Floats
    # For each seat's decisions so far: the row chosen, then its worth and the best row's.
    chosen_rows: Floats
    chosen_worths: Floats
    chosen_counts: Ints
    # Past rows. The newest overwrite the oldest.
    replay_rows: Floats
    replay_targets: Floats
    counters: Ints


def new_batch(chances: Chances, seed: int, variety: float) -> SelfPlayBatch:
    most = BATCH_DEALS * o.MOST_OPTIONS
    batch = SelfPlayBatch(
        np.zeros((BATCH_DEALS, r.DEAL_SIZE), np.int64),
        np.zeros((BATCH_DEALS, 2, m.SIZE), np.int64),
        chances,
        variety,
        np.zeros((most, 2), np.int64),
        np.zeros((most, CRITIC_FEATURES), np.float32),
        np.zeros(BATCH_DEALS + 1, np.int64),
        np.zeros(most, np.float32),
        np.zeros((BATCH_DEALS, 2, _LONGEST, CRITIC_FEATURES), np.float32),
        np.zeros((BATCH_DEALS, 2, _LONGEST, 2), np.float32),
        np.zeros((BATCH_DEALS, 2), np.int64),
        np.zeros((_REPLAY_SIZE, CRITIC_FEATURES), np.float32),
        np.zeros((_REPLAY_SIZE, 2), np.float32),
        np.zeros(2, np.int64),
    )
    _seed(seed)
    for deal, memories in zip(batch.deals, batch.memories, strict=True):
        deal_at_random(deal, memories, batch.variety)
    return batch


@uncached_kernel
def _seed(seed: int) -> None:
    np.random.seed(seed)


@uncached_kernel
def describe_decisions(
    batch: SelfPlayBatch,
    due: Ints,
    embeddings: Floats,
    readout: Floats,
    knocks: int,
    learning: bool,
) -> int:
    """Describes the decision in each of these deals. Returns the number of rows."""
    end = 0
    for position, index in enumerate(due):
        seat = batch.deals[index, r.TURN]
        memory, rival = batch.memories[index, seat], batch.memories[index, 1 - seat, m.HAND]
        # The review must put a price on bad moves too, so now and then one is on offer.
        wide = learning and knocks > 1
        also = only(CARDS[np.random.randint(52)]) if wide else 0
        most = 11 if wide and np.random.random() < 0.05 else knocks
        start, end = end, end + o.list_options(memory, most, also, batch.options[end:])
        batch.starts[position], batch.starts[position + 1] = start, end
        rows, options = batch.rows[start:end], batch.options[start:end]
        describe(
            rows, memory, estimate_beliefs(memory, embeddings, readout), batch.chances, options
        )
        if not learning:
            continue
        add_critic_features(rows, memory, rival, batch.chances, options)
        for row in range(start, end):
            kind, card = batch.options[row, o.KIND], batch.options[row, o.CARD]
            batch.exact[row] = 0.0 if kind == o.SHED and r.is_last_discard(memory) else UNKNOWN
            if kind == o.KNOCK:
                halves = r.half_points(memory, o.kept_after(memory, kind, card), rival)
                batch.exact[row] = r.reward(batch.chances, memory, halves)
    return end


@uncached_kernel
def train_beliefs(
    batch: SelfPlayBatch, due: Ints, embeddings: Floats, readout: Floats, rate: float
) -> float:
    loss = 0.0
    for index in due:
        seat = batch.deals[index, r.TURN]
        rival = batch.memories[index, 1 - seat, m.HAND]
        loss += fit_beliefs(embeddings, readout, batch.memories[index, seat], rival, rate)
    return loss / max(1, len(due))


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
def _store_returns(batch: SelfPlayBatch, index: int, seat: int, halves: int) -> None:
    """Puts a seat's decisions in the replay buffer, with their Q(lambda) returns."""
    memory = batch.memories[index, seat]
    target = r.reward(batch.chances, memory, halves)
    for step in range(batch.chosen_counts[index, seat] - 1, -1, -1):
        slot = batch.counters[ROWS_STORED] % _REPLAY_SIZE
        batch.counters[ROWS_STORED] += 1
        for column in range(CRITIC_FEATURES):
            batch.replay_rows[slot, column] = batch.chosen_rows[index, seat, step, column]
        batch.replay_targets[slot, WORTH] = target
        batch.replay_targets[slot, POINTS] = int(halves / 2) / POINTS_A_UNIT
        chosen, best = batch.chosen_worths[index, seat, step]
        target = best + _LAMBDA * (target - chosen)
    batch.chosen_counts[index, seat] = 0


@uncached_kernel
def advance(
    batch: SelfPlayBatch, due: Ints, scores: Floats, worths: Floats, results: Floats
) -> None:
    """Makes a move in each deal, exploring and keeping the chosen rows if there are `worths`.

    Adds each finished deal's reward for seat 0 to its row of `results`: count, sum, squares.
    """
    for position, index in enumerate(due):
        deal, memories = batch.deals[index], batch.memories[index]
        seat, start, end = deal[r.TURN], batch.starts[position], batch.starts[position + 1]
        best = chosen = o.going_gin(memories[seat], batch.options[start:end])
        if best < 0:
            best = chosen = _choose(scores[start:end], 0.0)
            if len(worths):
                chosen = _choose(scores[start:end], 0.15 if np.random.random() < 0.1 else 0.01)
        if len(worths):
            step = batch.chosen_counts[index, seat]
            batch.chosen_counts[index, seat] += 1
            for column in range(CRITIC_FEATURES):
                batch.chosen_rows[index, seat, step, column] = batch.rows[start + chosen, column]
            batch.chosen_worths[index, seat, step, 0] = worths[start + chosen]
            batch.chosen_worths[index, seat, step, 1] = worths[start + best]
        kind, card = batch.options[start + chosen]
        ended, halves = r.play(deal, memories, kind, card)
        if ended:
            _store_returns(batch, index, seat, halves)
            _store_returns(batch, index, 1 - seat, -halves)
            gain = r.reward(batch.chances, memories[0], -halves if seat else halves)
            for power in range(3):
                results[index, power] += gain**power
            batch.counters[DEALS_ENDED] += 1
            deal_at_random(deal, memories, batch.variety)
