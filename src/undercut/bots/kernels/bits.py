"""Sets of cards."""

from collections.abc import Callable
from typing import Any, cast

from numba import types
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic

from undercut.bots.kernels.compiler import kernel
from undercut.rules.cards import ACES, ALL_CARDS, ONE_SUIT


def _popcount(_: Any, held: Any) -> Any:
    return types.int64(types.int64), lambda _context, builder, _sig, args: builder.ctpop(args[0])


count = cast(Callable[[int], int], intrinsic(_popcount))
lowest = cast(Callable[[int], int], trailing_zeros)


@kernel
def value(card: int) -> int:
    return min((card & 15) + 1, 10)


@kernel
def in_runs(held: int) -> int:
    starts = held & held >> 1 & held >> 2
    return starts | starts << 1 | starts << 2


@kernel
def melders(held: int) -> int:
    """The cards that would make a meld with two of these."""
    a, b, c, d = held, held >> 16, held >> 32, held >> 48
    paired = (a & b | c & d | (a | b) & (c | d)) & ONE_SUIT
    runs = held << 1 & held << 2 | held >> 1 & held >> 2 | held << 1 & held >> 1
    return (runs | paired * ACES) & ALL_CARDS & ~held


@kernel
def neighbours(held: int) -> int:
    """The cards of the same rank as one of these, or next to one in its suit."""
    ranks = (held | held >> 16 | held >> 32 | held >> 48) & ONE_SUIT
    return (ranks * ACES | held << 1 | held >> 1) & ALL_CARDS
