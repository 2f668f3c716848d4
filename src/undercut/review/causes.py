"""Why the best move beats another, as facts. Cards and moves are in their notation.

Every list of cards is complete. To play on is to discard where a knock is allowed.
"""

from typing import NamedTuple

from msgspec import Struct


class Counts(NamedTuple):
    """After each of the two moves."""

    best: int
    other: int


class Points(NamedTuple):
    """What the mover can expect from the deal after each move, as in their options."""

    best: float
    other: float


class Chances(NamedTuple):
    """After each of the two moves."""

    best: float
    other: float


class Cards(NamedTuple):
    """For each of the two moves."""

    best: list[str]
    other: list[str]


class Needs(NamedTuple):
    """The points that each player needs to win the game. Both are 0 where one deal decides it."""

    mover: int
    rival: int


class Odds(NamedTuple):
    """How a knock may end, and how playing on may."""

    knock_wins: float
    undercut: float
    wait_wins: float
    wait_loses: float


class Compared(Struct, tag_field="kind", tag=True, kw_only=True, omit_defaults=True):
    """What every cause has."""

    # The move that the best is compared with, and its loss.
    other: str
    gap: float
    upcard: str | None = None
    # Given if the score is part of the cause.
    needs: Needs | None = None


class Judgement(Compared):
    """No plain cause stands out."""

    # Whether the forecasts fail to show the gap, between a knock and playing on.
    is_disputed: bool = False
    # Given between a knock and playing on, unless that would end the deal.
    odds: Odds | None = None


# Knocking, against playing on.


class Gin(Compared):
    """The best move is gin or Big Gin."""

    bonus: int
    # The deadwood that the other move leaves.
    left: int


class SureKnock(Compared):
    """A knock wins now, and playing on may not."""

    left: int
    wins: Chances
    # What the knock scores if it wins.
    stake: int
    # The chance of gin by playing on.
    gin: float
    # None where the forecasts put another size on the gap.
    points: Points | None


class WaitForGin(Compared):
    """Gin is worth more than the knock."""

    left: int
    stake: int
    undercut: float
    gin: float
    gin_stake: int
    gin_cards: list[str]
    points: Points | None


class WaitToUndercut(Compared):
    """Playing on may undercut the rival's knock."""

    left: int
    stake: int
    undercut: float
    undercuts: float
    gin: float
    points: Points | None


class Undercut(Compared):
    """The knock is too often undercut."""

    left: int
    undercut: float
    cost: int
    # The chance that the rival wins the deal if the mover plays on, and what they then score.
    loses: float
    loses_by: int
    ends_deal: bool
    points: Points | None


class LastKnock(Compared):
    """Any discard leaves the deal dead, so the knock is the last chance to score."""

    left: int
    wins: float
    stake: int


class LowerKnock(Compared):
    """Of two knocks, the best shows less deadwood."""

    left: Counts


class SurerWin(Compared):
    """Any win would take the game, and of a knock and playing on, the best wins more often."""

    wins: Chances


# One discard against another.


class Discards(Compared, kw_only=True):
    """What every cause between two discards has."""

    # The deadwood after each.
    left: Counts
    # The chance that each card would meld for the rival, if that is a good part of the gap.
    dangers: Chances | None = None


class Feeds(Discards):
    """The other discard is likelier to meld for the rival, or to give them gin."""

    # Given in place of `dangers`, if this is the difference that counts.
    gins: Chances | None
    # Taken from the pile by the rival and still held, that could be in one meld with that card.
    taken: list[str]
    # Discarded by the rival, of the safer card's rank or next to it in its suit.
    thrown: list[str]
    # The melds of three that each card could make with cards that the rival may hold.
    ways: Counts


class BreaksMeld(Discards):
    """The other discard comes out of a meld."""

    meld: list[str]


class GinCards(Discards):
    """The best discard leaves more unseen cards that would give gin."""

    cards: Cards


class KnockCards(Discards):
    """The best discard leaves more unseen cards that would allow a knock."""

    counts: Counts
    unseen: int


class Outs(Discards):
    """The other discard gives up more of the unseen cards that would meld."""

    # Those that would meld only after the opposite discard.
    lost: Cards
    # Those that the best discard would give up too, but are in the pile or the rival's hand.
    gone: list[str]


class Deadwood(Discards):
    """The best discard leaves less deadwood."""

    # As in `Outs`.
    lost: Cards
    stock: int


class UnderTheCount(Discards):
    """Only after the other discard would the rival's gin win the game."""


class Ways(Discards):
    """The other discard is the easier card to meld."""

    # The melds of three that each card could still make, with loose cards or unseen ones.
    ways: Counts


# Taking the upcard, against drawing or passing.


class Upcard(Compared, kw_only=True):
    """What every cause about the upcard has."""

    # The best discard or knock after taking it.
    then: str
    # The deadwood before taking it, and after that move.
    now: int
    left: int
    unseen: int


class TakeToKnock(Upcard):
    """The upcard allows a knock, or is gin."""

    # How many unseen cards would do as much.
    draws: int


class TakeToMeld(Upcard):
    """The upcard melds."""

    meld: list[str]
    # How many unseen cards would meld.
    draws: int


class TakeLow(Upcard):
    """The upcard doesn't meld, but cuts the deadwood by more than a draw would."""

    # The mean over the unseen cards, after the discard that leaves least.
    drawn: float


class TakeForOuts(Upcard):
    """With the upcard, more of the unseen cards would meld, or would give gin."""

    gained: list[str]
    is_gin: bool
    # Those that would meld only without it. Empty where gin is the point.
    lost: list[str]


class StockEnds(Upcard):
    """A draw would be the deal's last."""

    wins: Chances
    loses: Chances


class DrawForGin(Upcard):
    """A draw may be gin, and the upcard isn't."""

    gin_cards: list[str]


class DrawToKnock(Upcard):
    """A draw may allow a knock, and the upcard leaves the hand well short of one."""

    draws: int


class TakeGainsLittle(Upcard):
    """The upcard doesn't meld, and a card from the stock may."""

    draws: int
    # As in `TakeLow`. None where only gin can knock, so that deadwood is beside the point.
    drawn: float | None
    # As in `TakeCostsOuts`.
    lost: list[str]
    # The dealer's pass saves no turn, since the rival draws first anyway.
    is_dealer: bool


class TakeCostsOuts(Upcard):
    """The upcard melds, but at the cost of another meld, or of cards that would make one."""

    # Those that would meld only without it, if that is more than it adds.
    lost: list[str]
    # A meld that is given up for it, if any.
    broken: list[str]


class TakeFeeds(Upcard):
    """The discard that makes room for the upcard may meld in the rival's hand."""

    danger: float


Cause = (
    Judgement
    | Gin
    | SureKnock
    | WaitForGin
    | WaitToUndercut
    | Undercut
    | LastKnock
    | LowerKnock
    | SurerWin
    | BreaksMeld
    | Feeds
    | GinCards
    | KnockCards
    | Outs
    | Deadwood
    | UnderTheCount
    | Ways
    | TakeToKnock
    | TakeToMeld
    | TakeLow
    | TakeForOuts
    | StockEnds
    | DrawForGin
    | DrawToKnock
    | TakeGainsLittle
    | TakeCostsOuts
    | TakeFeeds
)
