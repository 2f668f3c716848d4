"""Deals for the fast referee, under varied rules and scores."""

import numpy as np

from training.compiler import uncached_kernel
from undercut.bots.kernels import memory as m
from undercut.bots.kernels.bits import (
    only,
    suit_of,
    value,
)
from undercut.bots.kernels.compiler import Ints
from undercut.bots.kernels.referee import PASSES, TURN
from undercut.rules.cards import DECK, HAND_SIZE, SPADES

CARDS = np.array([card.index for card in DECK])


@uncached_kernel
def start(deal: Ints, memories: Ints, first: int, offer: bool) -> None:
    """Deals the deck as it lies."""
    deal[TURN], deal[PASSES] = first, 0
    for seat in range(2):
        hand = 0
        for card in deal[HAND_SIZE * seat : HAND_SIZE * (seat + 1)]:
            hand |= only(card)
        m.begin(memories[seat], hand, deal[2 * HAND_SIZE])
        memories[seat, m.PHASE] = m.OFFERED if offer else m.DRAWING


@uncached_kernel
def _between(low: int, high: int) -> int:
    return np.random.randint(low, high + 1)


@uncached_kernel
def deal_at_random(deal: Ints, memories: Ints, variety: float) -> None:
    """`variety` is the share of deals that aren't from a plain match to 100."""
    deal[:52] = np.random.permutation(CARDS)
    upcard = deal[2 * HAND_SIZE]
    target, limit, gin, undercut, multiplier, big_gin = 100, 10, 25, 25, 1, False
    offer = variety == 0 or np.random.random() < 0.5
    if np.random.random() < variety:
        kind = np.random.random()
        if kind < 0.25:
            target, limit = 150, 0 if value(upcard) == 1 else value(upcard)
            multiplier = 2 if suit_of(upcard) == SPADES else 1
        elif kind < 0.35:
            limit = 0
        elif kind < 0.7:
            target, gin, undercut = _between(25, 500), _between(0, 50), _between(0, 50)
            limit = min(10, _between(0, 16))
        big_gin = np.random.random() < 0.25
        target = 0 if np.random.random() < (0.7 if kind >= 0.7 else 0.15) else target
    for seat in range(2):
        # Matches spend many deals with a player yet to score.
        need = target if target == 0 or np.random.random() < 0.27 else _between(1, target)
        memories[seat, m.MY_NEED] = memories[1 - seat, m.RIVAL_NEED] = need
        memory = memories[seat]
        memory[m.LIMIT], memory[m.GIN_BONUS], memory[m.UNDERCUT_BONUS] = limit, gin, undercut
        memory[m.MULTIPLIER], memory[m.BIG_GIN_BONUS] = multiplier, max(31, gin) if big_gin else 0
    start(deal, memories, _between(0, 1), offer)
