"""The features that only the critic sees, which come from the rival's real hand."""

from math import sqrt

from training.compiler import uncached_kernel
from undercut.bots.kernels import memory as m
from undercut.bots.kernels.bits import count, melders
from undercut.bots.kernels.compiler import Floats, Ints
from undercut.bots.kernels.deadwood import after_best_discard, deadwood, solve
from undercut.bots.kernels.features import FEATURES, flag, put
from undercut.bots.kernels.options import CARD, KIND, SHED, kept_after
from undercut.bots.kernels.referee import half_points, reward
from undercut.bots.kernels.stakes import Chances

CRITIC_FEATURES = FEATURES + 24


@uncached_kernel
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


@uncached_kernel
def add_critic_features(
    rows: Floats, memory: Ints, rival: int, chances: Chances, options: Ints
) -> None:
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
