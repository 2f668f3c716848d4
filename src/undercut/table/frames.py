"""What the socket carries. The page's types are generated from these."""

from typing import Annotated

from msgspec import Meta, Struct, json

from undercut.protocol.views import Outcome, SheetLine
from undercut.rules.settings import Rules
from undercut.table.state import Phase, Remark

MAX_ID_LENGTH = 128
ENTROPY_PATTERN = r"^[0-9a-f]{0,64}\Z"

encode_frame = json.Encoder().encode


class MoveFrame(Struct, gc=False):
    id: Annotated[str, Meta(min_length=1, max_length=MAX_ID_LENGTH)]
    step: int
    move: str
    entropy: Annotated[str, Meta(pattern=ENTROPY_PATTERN)] = ""


class Ack(Struct, tag="ack", gc=False):
    id: str


class Refusal(Struct, tag="error", gc=False):
    id: str | None
    code: str
    message: str


class Pong(Struct, tag="pong"):
    pass


class Occupant(Struct, gc=False):
    name: str
    bot: bool
    connected: bool
    covered: bool
    ready: bool
    # Seconds until a stand-in takes the seat of a player who has dropped.
    cover_in: float | None


class Wait(Struct, gc=False):
    seat: int
    seconds: float


class Proof(Struct, omit_defaults=True, gc=False):
    next_commitment: str
    commitment: str | None = None
    # These two are sent only once the deal has ended.
    secret: str | None = None
    entropy: list[str] | None = None


class Position(Struct, tag="view", gc=False):
    """The part of a view that changes with each move."""

    step: int
    turn: int | None
    phase: Phase
    hand: list[str]
    melds: list[list[str]]
    deadwood: int
    # While discarding: the deadwood without each card.
    deadwood_after: dict[str, int]
    upcard: str | None
    stock: int
    log: list[str]
    legal: list[str]
    waiting_for: Wait | None


class Standing(Struct, gc=False):
    """The rest of a view."""

    seat: int
    dealer: int
    first_upcard: str | None
    rules: str
    settings: Rules
    knock_limit: int
    multiplier: int
    target: int | None
    scores: tuple[int, int]
    seats: list[Occupant]
    result: Outcome | None
    winner: int | None
    deal: int
    sheet: list[SheetLine]
    resigned: int | None
    clock: int | None
    remark: Remark | None
    rematch: str | None
    proof: Proof | None
