"""What a sound table's state looks like in format 1."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

_SeatIndex = Literal[0, 1]
_Count = Annotated[int, Meta(ge=0, lt=2**31)]
# Up to a year that can still be shown.
_Time = Annotated[float, Meta(ge=0, le=1e11)]
# PostgreSQL's text can't hold a NUL.
_Text = Annotated[str, Meta(pattern=r"^[^\x00]{0,200}\Z")]
_Kind = Literal["knock", "gin", "big_gin", "undercut", "dead"]


class _Seat(Struct, forbid_unknown_fields=True):
    name: _Text = ""
    player: _Text | None = None
    level: Literal["beginner", "casual", "club", "expert"] | None = None
    nodes: tuple[str, ...] = ()
    away_since: _Time | None = None
    cover: Literal["away", "idle"] | None = None
    ready: bool = False
    entropy: str = ""
    hinted_step: int | None = None


class _Rules(Struct, forbid_unknown_fields=True):
    preset: str
    length: Literal["deal", "match"]
    target: _Count
    knock_limit: _Count
    gin_bonus: _Count
    undercut_bonus: _Count
    next_dealer: Literal["alternate", "winner", "loser"]
    opening_offer: bool
    big_gin: bool
    upcard_sets_limit: bool
    spade_doubles: bool
    shutout_doubles: bool
    match_bonus: _Count
    deal_bonus: _Count


class _Deal(Struct, forbid_unknown_fields=True):
    dealer: _SeatIndex
    secret: str
    entropy: tuple[str, str]
    deck: str
    moves: tuple[str, ...] = ()


class _Game(Struct, forbid_unknown_fields=True):
    rules: _Rules
    dealer: _SeatIndex
    # The kind, the knocker, the winner and the points.
    results: tuple[tuple[_Kind, _SeatIndex | None, _SeatIndex | None, _Count], ...]
    deal: _Deal | None


class _Remark(Struct, forbid_unknown_fields=True):
    seat: _SeatIndex
    phrase: str
    number: _Count


class _Table(Struct, forbid_unknown_fields=True):
    id: str
    created: _Time
    seats: tuple[_Seat, _Seat]
    game: _Game
    next_secret: str
    bot_seed: int
    clock: _Count | None = None
    aids: bool = True
    step: _Count = 0
    waiting_since: _Time = 0.0
    receipts: str = ""
    resigned: _SeatIndex | None = None
    expired: bool = False
    rematch: str | None = None
    remark: _Remark | None = None


def read_state(table_id: object, text: str) -> dict[str, Any] | None:
    """The fields just as they are stored, or None if any is damaged."""
    try:
        state: dict[str, Any] = msgspec.json.decode(text)
        return state if msgspec.convert(state, _Table).id == table_id else None
    except (msgspec.DecodeError, RecursionError):
        return None
