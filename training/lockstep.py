"""Many deals advanced one decision at a time, so that the networks see large batches."""

from typing import NamedTuple

import numpy as np

from training.compiler import fresh_kernel
from training.dealing import CARDS, deal_at_random
from training.hindsight import CRITIC_FEATURES, reveal, teach_beliefs
from undercut.bots.kernels import memory as m
from undercut.bots.kernels import options as o
from undercut.bots.kernels import referee as r
from undercut.bots.kernels.beliefs import believe
from undercut.bots.kernels.compiler import Floats, Ints
from undercut.bots.kernels.features import describe
from undercut.bots.kernels.stakes import POINTS_A_UNIT, Chances

TABLES = 256
_LONGEST = 104
_RING = 131_072
_LAMBDA = 0.5
UNKNOWN = 99.0


class Floor(NamedTuple):
    tables: Ints
    memories: Ints
    chances: Chances
    variety: float
    # The present decisions: their options and rows, where each table's start, and the exact
    # worth of each option that ends its deal.
    options: Ints
    rows: Floats
    starts: Ints
    exact: Floats
    # For each seat's decisions so far: the row chosen, then its worth and the best row's.
    trails: Floats
    trail_worths: Floats
    trail_lengths: Ints
    # Past rows, with what they turned out to be worth and the points that their deal ended in.
    ring: Floats
    ring_targets: Floats
    # Rows ever put in the ring; deals ended.
    counters: Ints


def new_floor(chances: Chances, seed: int, variety: float) -> Floor:
    most = TABLES * o.MOST_OPTIONS
    floor = Floor(
        np.zeros((TABLES, r.TABLE_SIZE), np.int64),
        np.zeros((TABLES, 2, m.SIZE), np.int64),
        chances,
        variety,
        np.zeros((most, 2), np.int64),
        np.zeros((most, CRITIC_FEATURES), np.float32),
        np.zeros(TABLES + 1, np.int64),
        np.zeros(most, np.float32),
        np.zeros((TABLES, 2, _LONGEST, CRITIC_FEATURES), np.float32),
        np.zeros((TABLES, 2, _LONGEST, 2), np.float32),
        np.zeros((TABLES, 2), np.int64),
        np.zeros((_RING, CRITIC_FEATURES), np.float32),
        np.zeros((_RING, 2), np.float32),
        np.zeros(2, np.int64),
    )
    _seed(seed)
    for table, memories in zip(floor.tables, floor.memories, strict=True):
        deal_at_random(table, memories, floor.variety)
    return floor


@fresh_kernel
def _seed(seed: int) -> None:
    np.random.seed(seed)


@fresh_kernel
def lay_out(
    floor: Floor, due: Ints, table: Floats, mixer: Floats, knocks: int, learning: bool
) -> int:
    """Describes the decision at each of these tables. Returns the number of rows."""
    end = 0
    for position, index in enumerate(due):
        seat = floor.tables[index, r.TURN]
        memory, rival = floor.memories[index, seat], floor.memories[index, 1 - seat, m.HAND]
        # The review must put a price on bad moves too, so now and then one is on offer.
        wide = learning and knocks > 1
        also = 1 << CARDS[np.random.randint(52)] if wide else 0
        most = 11 if wide and np.random.random() < 0.05 else knocks
        start, end = end, end + o.list_options(memory, most, also, floor.options[end:])
        floor.starts[position], floor.starts[position + 1] = start, end
        rows, options = floor.rows[start:end], floor.options[start:end]
        describe(rows, memory, believe(memory, table, mixer), floor.chances, options)
        if not learning:
            continue
        reveal(rows, memory, rival, floor.chances, options)
        for row in range(start, end):
            kind, card = floor.options[row, o.KIND], floor.options[row, o.CARD]
            floor.exact[row] = 0.0 if kind == o.SHED and r.kills_deal(memory) else UNKNOWN
            if kind == o.KNOCK:
                halves = r.half_points(memory, o.kept_after(memory, kind, card), rival)
                floor.exact[row] = r.reward(floor.chances, memory, halves)
    return end


@fresh_kernel
def study_rivals(floor: Floor, due: Ints, table: Floats, mixer: Floats, rate: float) -> float:
    loss = 0.0
    for index in due:
        seat = floor.tables[index, r.TURN]
        rival = floor.memories[index, 1 - seat, m.HAND]
        loss += teach_beliefs(table, mixer, floor.memories[index, seat], rival, rate)
    return loss / max(1, len(due))


@fresh_kernel
def attention(starts: Ints, scores: Floats) -> Floats:
    """How much each row matters to the actor: most near the best. Each decision's add up to 1.

    Most rows are far behind, so those are sampled, which halves the work of learning.
    """
    weights = np.zeros(len(scores), np.float32)
    for decision in range(len(starts) - 1):
        start, end = starts[decision], starts[decision + 1]
        top, total = scores[start:end].max(), 0.0
        for row in range(start, end):
            weight = np.exp(max(-30.0, (scores[row] - top) / 0.1)) + 0.02
            weights[row] = max(weight, 0.6) if np.random.random() * 0.6 < weight else 0.0
            total += weights[row]
        for row in range(start, end):
            weights[row] /= total
    return weights


@fresh_kernel
def actor_slope(starts: Ints, scores: Floats, weights: Floats, worths: Floats) -> Floats:
    """Pulls the gaps between scores toward the critic's. Also fills in the unsampled `worths`."""
    slope = np.empty(len(scores), np.float32)
    for decision in range(len(starts) - 1):
        start, end = starts[decision], starts[decision + 1]
        mean = 0.0
        for row in range(start, end):
            mean += weights[row] * (scores[row] - worths[row])
        for row in range(start, end):
            error = scores[row] - worths[row] - 0.99 * mean
            slope[row] = weights[row] * error / (len(starts) - 1)
            if worths[row] == UNKNOWN:
                worths[row] = scores[row] - mean
    return slope


@fresh_kernel
def _choose(scores: Floats, temperature: float) -> int:
    """A softmax draw, by Gumbel noise."""
    best, chosen = -1e9, 0
    for index in range(len(scores)):
        noisy = scores[index] - temperature * np.log(-np.log(1e-9 + np.random.random() * 0.999999))
        if noisy > best:
            best, chosen = noisy, index
    return chosen


@fresh_kernel
def _bank(floor: Floor, index: int, seat: int, halves: int) -> None:
    """Puts a seat's decisions in the ring, with their Q(lambda) returns."""
    memory = floor.memories[index, seat]
    target = r.reward(floor.chances, memory, halves)
    for step in range(floor.trail_lengths[index, seat] - 1, -1, -1):
        slot = floor.counters[0] % _RING
        floor.counters[0] += 1
        for column in range(CRITIC_FEATURES):
            floor.ring[slot, column] = floor.trails[index, seat, step, column]
        floor.ring_targets[slot, 0] = target
        floor.ring_targets[slot, 1] = int(halves / 2) / POINTS_A_UNIT
        chosen, best = floor.trail_worths[index, seat, step]
        target = best + _LAMBDA * (target - chosen)
    floor.trail_lengths[index, seat] = 0


@fresh_kernel
def advance(floor: Floor, due: Ints, scores: Floats, worths: Floats, results: Floats) -> None:
    """Makes a move at each table: exploring and keeping a trail if there are `worths`.

    Adds each finished deal's reward for seat 0 to its table's `results`: count, sum, squares.
    """
    for position, index in enumerate(due):
        table, memories = floor.tables[index], floor.memories[index]
        seat, start, end = table[r.TURN], floor.starts[position], floor.starts[position + 1]
        best = chosen = o.going_gin(memories[seat], floor.options[start:end])
        if best < 0:
            best = chosen = _choose(scores[start:end], 0.0)
            if len(worths):
                chosen = _choose(scores[start:end], 0.15 if np.random.random() < 0.1 else 0.01)
        if len(worths):
            step = floor.trail_lengths[index, seat]
            floor.trail_lengths[index, seat] += 1
            for column in range(CRITIC_FEATURES):
                floor.trails[index, seat, step, column] = floor.rows[start + chosen, column]
            floor.trail_worths[index, seat, step, 0] = worths[start + chosen]
            floor.trail_worths[index, seat, step, 1] = worths[start + best]
        kind, card = floor.options[start + chosen]
        ended, halves = r.play(table, memories, kind, card)
        if ended:
            _bank(floor, index, seat, halves)
            _bank(floor, index, 1 - seat, -halves)
            gain = r.reward(floor.chances, memories[0], -halves if seat else halves)
            for power in range(3):
                results[index, power] += gain**power
            floor.counters[1] += 1
            deal_at_random(table, memories, floor.variety)
