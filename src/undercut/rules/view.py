"""All that one seat may know. Bots and hints are given nothing else."""

from typing import Literal, NamedTuple

from undercut.rules.cards import Card, CardSet
from undercut.rules.hollywood import Hollywood
from undercut.rules.moves import Action, Move
from undercut.rules.settings import Rules

DealPhase = Literal["offer", "draw", "discard", "showdown"]

DEAD_STOCK = 2
MAX_TURNS = 100


class PastDeal(NamedTuple):
    """A finished deal as one seat saw it."""

    first_upcard: Card
    log: tuple[Action, ...]
    # By seat, as shown at the end.
    hands: tuple[CardSet, CardSet]


class SeatView(NamedTuple):
    """A deal as one seat sees it."""

    seat: int
    dealer: int
    phase: DealPhase
    hand: CardSet
    upcard: Card | None
    first_upcard: Card
    stock: int
    rules: Rules
    knock_limit: int
    scores: tuple[int, int]
    log: tuple[Action, ...]
    legal: tuple[Move, ...]
    # This game's finished deals, oldest first, for a bot that reads its rival.
    past: tuple[PastDeal, ...] = ()
    hollywood: Hollywood | None = None
