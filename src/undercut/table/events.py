"""What a command brought about, for whatever must be stored or done because of it."""

from typing import NamedTuple, TypeAlias

from undercut.records.game import DealRecord
from undercut.table.state import Ending, Seat


class SeatTaken(NamedTuple):
    """A player sat down in a vacant seat."""

    seat: int


class GameCalled(NamedTuple):
    """A tournament has made this table, and this seat's player is wanted there."""

    seat: int


class DealStarted(NamedTuple):
    """The cards were dealt."""

    number: int


class DealEnded(NamedTuple):
    """It was played out, resigned or forfeited."""

    number: int
    record: DealRecord


class TurnPassed(NamedTuple):
    """A slow game has begun to wait for this seat's player."""

    seat: int


class BotLeftToMove(NamedTuple):
    """It is a bot's turn in a game that mustn't wait for it, and no node has a socket there."""


class GameEnded(NamedTuple):
    """Happens once at each table. The seats are as they were at that moment."""

    ending: Ending
    seats: tuple[Seat, Seat]


class OfferLapsed(NamedTuple):
    """A player left the site while a rematch was on offer at that table."""

    table_id: str


Event: TypeAlias = (
    SeatTaken
    | GameCalled
    | DealStarted
    | DealEnded
    | TurnPassed
    | BotLeftToMove
    | GameEnded
    | OfferLapsed
)
