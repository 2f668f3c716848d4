"""A table's whole state. Its fields are the stored format: add to them, with defaults."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from undercut.table.game import Game

Phase = Literal["waiting", "offer", "draw", "discard", "showdown", "over"]
Status = Literal["waiting", "playing", "finished", "expired"]

STAND_IN_LEVEL = "casual"
# Stands in a seat for the id of a player who has deleted themselves.
DELETED = "deleted"


class Seat(Struct, frozen=True, omit_defaults=True, gc=False):
    name: str = ""
    player: str | None = None
    level: str | None = None
    # The nodes that hold a socket for this seat.
    nodes: tuple[str, ...] = ()
    # When the countdown to a stand-in began.
    away_since: float | None = None
    # Why a stand-in has the seat: "away" ends on return, "idle" when the player acts.
    cover: Literal["away", "idle"] | None = None
    # Has sent `next` at this showdown.
    ready: bool = False
    # The player's share of the next shuffle.
    entropy: str = ""
    hinted_step: int | None = None

    @property
    def vacant(self) -> bool:
        return self.player is None and self.level is None


class Remark(Struct, frozen=True, gc=False):
    seat: int
    phrase: str
    # Tells a repeated phrase from the same frame seen twice.
    number: int


class Table(Struct, frozen=True, omit_defaults=True, gc=False):
    id: str
    created: float
    seats: tuple[Seat, Seat]
    game: Game
    # Committed to before any player's randomness for that deal is known.
    next_secret: str
    bot_seed: int
    clock: int | None = None
    aids: bool = True
    step: int = 0
    # When the present wait began: a turn, or a showdown that one seat has left.
    waiting_since: float = 0.0
    receipts: str = ""
    resigned: int | None = None
    expired: bool = False
    rematch: str | None = None
    remark: Remark | None = None

    @property
    def winner(self) -> int | None:
        return self.game.match.winner if self.resigned is None else 1 - self.resigned

    @property
    def phase(self) -> Phase:
        if self.expired or self.resigned is not None or self.game.match.winner is not None:
            return "over"
        return self.game.deal.phase if self.game.deal else "waiting"

    @property
    def turn(self) -> int | None:
        deal = self.game.deal
        if deal is None or deal.result or self.expired or self.resigned is not None:
            return None
        return deal.turn

    @property
    def status(self) -> Status:
        if self.expired:
            return "expired"
        if self.winner is not None:
            return "finished"
        return "playing" if self.game.deal else "waiting"

    @property
    def attended(self) -> bool:
        return bool(self.seats[0].nodes or self.seats[1].nodes)

    def seat_of(self, player: str) -> int | None:
        return next((index for index in (0, 1) if self.seats[index].player == player), None)

    def with_seat(self, index: int, **changes: object) -> "Table":
        first, second = self.seats
        seat = replace(self.seats[index], **changes)
        return replace(self, seats=(first, seat) if index else (seat, second))
