"""Puzzles, as the page gets them."""

from msgspec import Struct


class PuzzleView(Struct):
    """A position, without its answer."""


class PuzzleAnswer(Struct):
    """How a try went, and why."""
