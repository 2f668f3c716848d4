"""Everything that can happen to a table, and the ways it can be refused."""

from collections.abc import Callable
from typing import Literal, NamedTuple, TypeAlias

from undercut.rules.moves import Move


class Context(NamedTuple):
    now: float
    grace: float
    new_secret: Callable[[], str]


class Join(NamedTuple):
    player: str
    name: str


class Arrive(NamedTuple):
    """A socket opened. A browser brings its randomness for the commitment that it has seen."""

    seat: int
    node: str
    commitment: str = ""
    entropy: str = ""


class Attend(NamedTuple):
    """The seats that a node holds sockets for, and the nodes that it knows to be dead."""

    node: str
    # None leaves them as they are.
    seats: frozenset[int] | None
    dead_nodes: frozenset[str] = frozenset()


class Play(NamedTuple):
    seat: int
    id: str
    step: int
    move: Move
    entropy: str = ""


class BotPlay(NamedTuple):
    seat: int
    step: int
    move: Move


class Tick(NamedTuple):
    """A deadline may be due. Time before `steady_since` was our downtime, and isn't counted."""

    steady_since: float


class CallStandIn(NamedTuple):
    seat: int


class TakeSeatBack(NamedTuple):
    seat: int


class Say(NamedTuple):
    seat: int
    phrase: str


class TakeHint(NamedTuple):
    seat: int


class Forget(NamedTuple):
    """The player is deleting themselves."""

    player: str


class Expire(NamedTuple):
    dead_nodes: frozenset[str]


class OfferRematch(NamedTuple):
    table_id: str
    # An earlier offer that was cancelled.
    instead_of: str | None


Command: TypeAlias = (
    Join
    | Arrive
    | Attend
    | Play
    | BotPlay
    | Tick
    | CallStandIn
    | TakeSeatBack
    | Say
    | OfferRematch
    | TakeHint
    | Forget
    | Expire
)

RefusalCode = Literal[
    "unauthorized",
    "too_large",
    "unavailable",
    "stale",
    "illegal",
    "malformed",
    "rate_limited",
    "full",
    "expired",
    "not_found",
    "forbidden",
]


class RefusedError(Exception):
    """Nothing changed."""

    def __init__(self, code: RefusalCode, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
