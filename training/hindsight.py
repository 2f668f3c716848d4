"""What only training sees: the rival's real hand. It teaches the critic and the beliefs."""

from math import sqrt

import numpy as np

from training.compiler import fresh_kernel
from undercut.bots.kernels import beliefs as b
from undercut.bots.kernels import memory as m
from undercut.bots.kernels.bits import count, lowest, melders
from undercut.bots.kernels.compiler import Floats, Ints
from undercut.bots.kernels.deadwood import after_best_discard, deadwood, solve
from undercut.bots.kernels.features import FEATURES, flag, put
from undercut.bots.kernels.options import CARD, KIND, SHED, kept_after
from undercut.bots.kernels.referee import half_points, reward
from undercut.bots.kernels.stakes import Chances

CRITIC_FEATURES = FEATURES + 24


@fresh_kernel
def _outs(hand: int, cards: int, limit: int) -> tuple[int, int, int]:
    """Which of these cards would meld, allow a knock by melding, and give gin."""
    now, melding, knocking, gin = deadwood(hand), 0, 0, 0
    cards &= melders(hand)
    while cards:
        bit = cards & -cards
        cards ^= bit
        left = after_best_discard(hand | bit)
        melding |= bit if deadwood(hand | bit) <= now else 0
        knocking |= bit if left <= limit else 0
        gin |= bit if left == 0 else 0
    return melding, knocking, gin


@fresh_kernel
def reveal(rows: Floats, memory: Ints, rival: int, chances: Chances, options: Ints) -> None:
    """Fills the critic's own columns."""
    stock, limit = m.unseen(memory) & ~rival, memory[m.LIMIT]
    size = count(stock)
    theirs, their_loose = solve(rival)
    melding, knocking, gin = _outs(rival, stock, limit)
    for index in range(len(options)):
        kind, card = options[index, KIND], options[index, CARD]
        kept = kept_after(memory, kind, card)
        mine, _, my_gin = _outs(kept, stock | rival, limit)
        fed = kind == SHED and deadwood(rival | 1 << card) <= theirs
        after = after_best_discard(rival | 1 << card) if fed else theirs
        if_i_knock = half_points(memory, kept, rival) if deadwood(kept) <= 20 else 0
        if_they_knock = half_points(memory, rival, kept) if theirs <= 20 else 0
        put(rows[index], FEATURES, (
            theirs / 30, min(theirs, 15) / 8, flag(theirs <= limit), count(their_loose) / 5,
            flag(fed), after / 30, min(after, 15) / 8, flag(after == 0), flag(after <= limit),
            (theirs - after) / 10,
            3 * count(melding) / size, 2 * sqrt(count(knocking) / size),
            2 * sqrt(count(gin) / size),
            3 * count(mine & stock) / size, 2 * sqrt(count(my_gin & stock) / size),
            count(mine & their_loose) / 2, 1.0 * count(my_gin & their_loose),
            2 * sqrt(count(my_gin & stock & ~melding) / size), count(melding & mine) / 2,
            count(melders(rival) & solve(kept)[1]) / 2, after_best_discard(rival) / 20,
            flag(after_best_discard(rival) == 0),
            reward(chances, memory, if_i_knock), reward(chances, memory, -if_they_knock),
        ))  # fmt: skip


@fresh_kernel
def teach_beliefs(table: Floats, mixer: Floats, memory: Ints, rival: int, rate: float) -> float:
    """One step of logistic descent for each card. Returns the mean log loss of HOLD beforehand."""
    states, rows = b.card_states(memory), np.empty(b.LOOKUPS, np.int64)
    sums, step = np.empty(table.shape[1], np.float32), np.empty(table.shape[1], np.float32)
    hidden_cards, theirs, loss = m.unseen(memory), deadwood(rival), 0.0
    cards = hidden_cards | memory[m.HAND]
    while cards:
        card, bit = lowest(cards), cards & -cards
        cards ^= bit
        used = b.look_up(memory, states, card, mixer.size > 0, rows)
        b.predict(table, mixer, rows, used, sums)
        step[:] = 0
        if bit & hidden_cards:
            step[b.HOLD] = flag(bit & rival != 0) - sums[b.HOLD]
            loss -= np.log(1 - abs(step[b.HOLD]) + 1e-7)
        if not bit & rival:
            after, melds = after_best_discard(rival | bit), deadwood(rival | bit) <= theirs
            step[b.DANGER] = flag(melds) - sums[b.DANGER]
            step[b.GIVES_GIN] = flag(after == 0) - sums[b.GIVES_GIN]
            step[b.GAIN] = flag(melds) * min(1.0, (theirs - after) / 20) - sums[b.GAIN]
        for output in range(b.OUTPUTS):
            step[output] *= rate
            for unit in range(mixer.shape[1]):
                active = sums[b.OUTPUTS + unit]
                step[b.OUTPUTS + unit] += step[output] * mixer[output, unit] * (active > 0)
                mixer[output, unit] += step[output] * active
        for index in range(used):
            row = rows[index]
            for column in range(len(step)):
                table[row, column] += step[column]
    return loss / count(hidden_cards)
