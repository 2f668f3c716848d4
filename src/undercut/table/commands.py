"""Everything that can happen to a table."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from undercut.rules.moves import Move


class Context(NamedTuple):
    """All that a decision needs from the world outside."""

    now: float
    grace: float
    new_secret: Callable[[], str]
    era: int
    # When this node last came back from being down.
    steady_since: float = 0.0


class Join(NamedTuple):
    """A player takes the vacant seat."""

    player: str
    name: str


class Rename(NamedTuple):
    """A seated player has another name."""

    player: str
    name: str
    # For a name that a moderator has taken away.
    even_if_over: bool = False


class HandOver(NamedTuple):
    """A guest has turned out to be another player, who gets their seat."""

    guest: str
    player: str
    name: str


class Arrive(NamedTuple):
    """A socket opened. A browser brings its randomness for the commitment that it has seen."""

    seat: int
    node: str
    commitment: str = ""
    entropy: str = ""


class SyncPresence(NamedTuple):
    """The seats that a node holds sockets for, and the nodes that it knows to be dead."""

    node: str
    # None leaves them as they are.
    seats: frozenset[int] | None
    dead_nodes: frozenset[str] = frozenset()


class CountWatchers(NamedTuple):
    """How many watch through a node, and the nodes that it knows to be dead."""

    node: str
    watchers: int
    dead_nodes: frozenset[str] = frozenset()


class Play(NamedTuple):
    """A person's move, `next` and `resign` included."""

    seat: int
    id: str
    step: int
    move: Move
    entropy: str = ""


class BotPlay(NamedTuple):
    """A bot's or a stand-in's move."""

    seat: int
    step: int
    move: Move


class Tick(NamedTuple):
    """A deadline may be due. Time before `steady_since` was our downtime, and isn't counted."""

    steady_since: float


class CallStandIn(NamedTuple):
    """This seat has been kept waiting long enough."""

    seat: int


class ClaimWin(NamedTuple):
    """This seat's rival has stayed away from a rated or a slow game for long enough."""

    seat: int


class SlowDown(NamedTuple):
    """This seat would rather wait for an absent friend than face the stand-in."""

    seat: int


class Withdraw(NamedTuple):
    """This seat's player has left the tournament."""

    seat: int


class Settle(NamedTuple):
    """The tournament's organiser ends the game."""

    winner: int | None


class TakeSeatBack(NamedTuple):
    """The player wants their seat back from the stand-in."""

    seat: int


class Say(NamedTuple):
    """One of the fixed phrases, by its code."""

    seat: int
    phrase: str


class TakeHint(NamedTuple):
    """Marks the seat's next move as hinted."""

    seat: int


class Cancel(NamedTuple):
    """Closes a table before its first deal."""


class Forget(NamedTuple):
    """The player is deleting themselves."""

    player: str


class Expire(NamedTuple):
    """The table's due time has come."""

    dead_nodes: frozenset[str]


class OfferRematch(NamedTuple):
    """Names the table to follow this one, unless the rival has just named another."""

    seat: int
    table_id: str
    # An earlier rematch that is over.
    instead_of: str | None


class CloseOffer(NamedTuple):
    """The rematch at that table has been taken up or withdrawn."""

    table_id: str


Command: TypeAlias = (
    Join
    | Rename
    | HandOver
    | Arrive
    | SyncPresence
    | CountWatchers
    | Play
    | BotPlay
    | Tick
    | CallStandIn
    | ClaimWin
    | SlowDown
    | Withdraw
    | Settle
    | TakeSeatBack
    | Say
    | TakeHint
    | Cancel
    | Forget
    | Expire
    | OfferRematch
    | CloseOffer
)
