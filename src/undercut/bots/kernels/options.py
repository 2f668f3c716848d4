"""The choices that are worth scoring. Taking the upcard and discarding are one choice."""

from undercut.bots.kernels import memory as m
from undercut.bots.kernels.bits import (
    first_card,
    first_index,
    has,
    only,
    without_first,
)
from undercut.bots.kernels.compiler import Ints, kernel
from undercut.bots.kernels.deadwood import deadwood, solve

# An option is its kind and a card. Big Gin is a knock with no card.
DECLINE, SHED, KNOCK = range(3)
KIND, CARD = range(2)
MOST_OPTIONS = 24
_LATE_STOCK = 6


@kernel
def before_discard(memory: Ints) -> int:
    """The hand that the discard comes from."""
    taken = 0 if memory[m.PHASE] == m.DISCARDING else only(memory[m.UPCARD])
    return int(memory[m.HAND] | taken)


@kernel
def kept_after(memory: Ints, kind: int, card: int) -> int:
    if kind == DECLINE:
        return int(memory[m.HAND])
    return before_discard(memory) if card == m.NO_CARD else before_discard(memory) ^ only(card)


@kernel
def _add(options: Ints, listed: int, kind: int, card: int) -> int:
    options[listed, KIND], options[listed, CARD] = kind, card
    return listed + 1


@kernel
def list_options(memory: Ints, knocks: int, also: int, options: Ints) -> int:
    """Lists the sensible discards, any in `also`, and that many of the best knocks."""
    held, listed = before_discard(memory), 0
    before, loose = solve(held)
    is_taking = memory[m.PHASE] != m.DISCARDING
    if is_taking:
        listed = _add(options, listed, DECLINE, m.NO_CARD)
    if before == 0 and memory[m.BIG_GIN_BONUS]:
        listed = _add(options, listed, KNOCK, m.NO_CARD)
    # An upcard that melds nothing is seldom worth taking, so two discards are enough to judge it.
    sheds = 2 if is_taking and has(loose, memory[m.UPCARD]) else MOST_OPTIONS
    remaining, rank = memory[m.HAND], 0
    while remaining:
        card, least, cards = m.NO_CARD, 999, remaining
        while cards:
            left = deadwood(held ^ first_card(cards))
            if left < least:
                card, least = first_index(cards), left
            cards = without_first(cards)
        remaining ^= only(card)
        if least <= memory[m.LIMIT] and rank < knocks:
            listed = _add(options, listed, KNOCK, card)
        is_sensible = rank < sheds and (least <= before or memory[m.STOCK] <= _LATE_STOCK)
        if rank == 0 or is_sensible or has(also, card):
            listed = _add(options, listed, SHED, card)
        elif not remaining & also and rank >= knocks:
            break
        rank += 1
    return listed


@kernel
def going_gin(memory: Ints, options: Ints) -> int:
    """The option that goes gin, which is always taken, or -1."""
    for index in range(len(options)):
        if options[index, KIND] == KNOCK:
            return index if deadwood(kept_after(memory, KNOCK, options[index, CARD])) == 0 else -1
    return -1
