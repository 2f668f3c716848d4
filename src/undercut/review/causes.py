"""Why one move beats another, as facts. Cards and moves are in their notation."""

from msgspec import Struct


class Compared(Struct, tag_field="kind", tag=str.lower):
    """What every cause has: the move that the best is compared with, and that move's loss."""

    other: str
    gap: float


class Deadwood(Compared):
    """The best move keeps less deadwood."""

    left: tuple[int, int]


class Judgement(Compared):
    """No plain cause stands out."""


Cause = Deadwood | Judgement
