"""The bit tricks that kernels use, by name: those of the rules, and more for cards as indices.

In the examples, `cards` reads a set, `cards_in` lists one, and `card` gives a card's index.
"""

from collections.abc import Callable
from typing import Any, cast

from numba import types
from numba.extending import intrinsic

from undercut.bots.kernels.compiler import kernel
from undercut.rules import bits
from undercut.rules.cards import ALL_CARDS

above = kernel(bits.above)
below = kernel(bits.below)
beside = kernel(bits.beside)
by_suit = kernel(bits.by_suit)
first_card = kernel(bits.first_card)
in_runs = kernel(bits.in_runs)
in_suit = kernel(bits.in_suit)
next_subset = kernel(bits.next_subset)
of_rank = kernel(bits.of_rank)
of_same_ranks = kernel(bits.of_same_ranks)
set_ranks = kernel(bits.set_ranks)
without_first = kernel(bits.without_first)


def _popcount(_: Any, held: Any) -> Any:
    return types.int64(types.int64), lambda _context, builder, _sig, args: builder.ctpop(args[0])


def _trailing_zeros(_: Any, held: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], context.get_constant(types.boolean, False))

    return types.int64(types.int64), emit


# Single instructions, which only a kernel can call: how many cards, and the first one's index.
count = cast(Callable[[int], int], intrinsic(_popcount))
first_index = cast(Callable[[int], int], intrinsic(_trailing_zeros))


@kernel
def only(card: int) -> int:
    """The set of this one card.

    >>> cards_in(only(card("7H")))
    [7H]
    """
    return 1 << card


@kernel
def has(held: int, card: int) -> int:
    """1 if the card is in the set, else 0.

    >>> has(cards("7H 8H"), card("7H")), has(cards("7H 8H"), card("7S"))
    (1, 0)
    """
    return held >> card & 1


@kernel
def rank_of(card: int) -> int:
    """From the ace's 0.

    >>> rank_of(card("KH"))
    12
    """
    return card & 15


@kernel
def suit_of(card: int) -> int:
    """From the clubs' 0.

    >>> suit_of(card("KS"))
    3
    """
    return card >> 4


@kernel
def suits_along(card: int, steps: int) -> int:
    """The card of the same rank that many suits on, going round.

    >>> suits_along(card("7H"), 2) == card("7C")
    True
    """
    return card + 16 * steps & 63


@kernel
def value(card: int) -> int:
    """Its points as deadwood.

    >>> value(card("AS")), value(card("QD"))
    (1, 10)
    """
    return min(rank_of(card) + 1, 10)


@kernel
def highest(held: int) -> int:
    """The first card of the highest rank, in a set that isn't empty.

    >>> highest(cards("2C JD JS")) == card("JD")
    True
    """
    rank = 12
    while not held & of_rank(rank):
        rank -= 1
    return first_index(held & of_rank(rank))


@kernel
def melders(held: int) -> int:
    """The cards that would make a meld with two of these.

    >>> cards_in(melders(cards("4C 6C 9H 9S")))
    [5C, 9C, 9D]
    """
    clubs, diamonds, hearts, spades = by_suit(held)
    paired = clubs & diamonds | hearts & spades | (clubs | diamonds) & (hearts | spades)
    runs = held << 1 & held << 2 | held >> 1 & held >> 2 | held << 1 & held >> 1
    return (runs | of_same_ranks(paired)) & ALL_CARDS & ~held


@kernel
def neighbours(held: int) -> int:
    """The cards of the same rank as one of these, or next to one in its suit.

    >>> cards_in(neighbours(cards("AH")))
    [AC, AD, AH, 2H, AS]
    """
    return of_same_ranks(held) | beside(held, 1)
