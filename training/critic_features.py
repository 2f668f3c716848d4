"""The features that only the critic sees, which come from the rival's real hand."""

from math import sqrt
from typing import NamedTuple

from training.compiler import uncached_kernel
from undercut.bots.kernels import memory as m
from undercut.bots.kernels.bits import (
    count,
    first_card,
    melders,
    only,
)
from undercut.bots.kernels.compiler import Floats, Ints
from undercut.bots.kernels.deadwood import after_best_discard, deadwood, solve
from undercut.bots.kernels.features import flag, put
from undercut.bots.kernels.habits import HABITS, READER_FEATURES
from undercut.bots.kernels.options import CARD, KIND, SHED, kept_after
from undercut.bots.kernels.referee import half_points, reward
from undercut.bots.kernels.stakes import Chances


class RivalHand(NamedTuple):
    """The rival's real hand, before and after taking this option's discard."""

    rival_deadwood: float
    rival_low_deadwood: float
    rival_can_knock: float
    rival_loose_cards: float
    feeds_rival: float
    deadwood_if_fed: float
    low_deadwood_if_fed: float
    gin_if_fed: float
    can_knock_if_fed: float
    rival_gain: float


class RealOuts(NamedTuple):
    """Each player's outs in the real stock, and what a knock would really score."""

    rival_outs: float
    rival_knock_outs: float
    rival_gin_outs: float
    my_outs: float
    my_gin_outs: float
    outs_loose_with_rival: float
    gin_outs_loose_with_rival: float
    uncontested_gin_outs: float
    shared_outs: float
    my_loose_wanted: float
    rival_best_nine: float
    rival_nine_melded: float
    if_i_knock: float
    if_rival_knocks: float


# They follow the actor's features.
RIVAL_HAND = READER_FEATURES
REAL_OUTS = RIVAL_HAND + len(RivalHand._fields)
TRUE_HABITS = REAL_OUTS + len(RealOuts._fields)
CRITIC_FEATURES = TRUE_HABITS + HABITS


@uncached_kernel
def _outs(hand: int, cards: int, limit: int) -> tuple[int, int, int]:
    """Which of these cards would meld, allow a knock by melding, and give gin."""
    now, melding, knocking, gin = deadwood(hand), 0, 0, 0
    cards &= melders(hand)
    while cards:
        bit = first_card(cards)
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
    """Fills the critic's columns that come from the rival's hand."""
    stock, limit = m.unseen(memory) & ~rival, memory[m.LIMIT]
    size = count(stock)
    theirs, their_loose = solve(rival)
    melding, knocking, gin = _outs(rival, stock, limit)
    for index in range(len(options)):
        kind, card = options[index, KIND], options[index, CARD]
        kept = kept_after(memory, kind, card)
        mine, _, my_gin = _outs(kept, stock | rival, limit)
        fed = kind == SHED and deadwood(rival | only(card)) <= theirs
        after = after_best_discard(rival | only(card)) if fed else theirs
        if_i_knock = half_points(memory, kept, rival) if deadwood(kept) <= 20 else 0
        if_they_knock = half_points(memory, rival, kept) if theirs <= 20 else 0
        rival_hand = RivalHand(
            rival_deadwood=theirs / 30,
            rival_low_deadwood=min(theirs, 15) / 8,
            rival_can_knock=flag(theirs <= limit),
            rival_loose_cards=count(their_loose) / 5,
            feeds_rival=flag(fed),
            deadwood_if_fed=after / 30,
            low_deadwood_if_fed=min(after, 15) / 8,
            gin_if_fed=flag(after == 0),
            can_knock_if_fed=flag(after <= limit),
            rival_gain=(theirs - after) / 10,
        )
        put(rows[index], RIVAL_HAND, rival_hand)
        real_outs = RealOuts(
            rival_outs=3 * count(melding) / size,
            rival_knock_outs=2 * sqrt(count(knocking) / size),
            rival_gin_outs=2 * sqrt(count(gin) / size),
            my_outs=3 * count(mine & stock) / size,
            my_gin_outs=2 * sqrt(count(my_gin & stock) / size),
            outs_loose_with_rival=count(mine & their_loose) / 2,
            gin_outs_loose_with_rival=1.0 * count(my_gin & their_loose),
            uncontested_gin_outs=2 * sqrt(count(my_gin & stock & ~melding) / size),
            shared_outs=count(melding & mine) / 2,
            my_loose_wanted=count(melders(rival) & solve(kept)[1]) / 2,
            rival_best_nine=after_best_discard(rival) / 20,
            rival_nine_melded=flag(after_best_discard(rival) == 0),
            if_i_knock=reward(chances, memory, if_i_knock),
            if_rival_knocks=reward(chances, memory, -if_they_knock),
        )
        put(rows[index], REAL_OUTS, real_outs)
