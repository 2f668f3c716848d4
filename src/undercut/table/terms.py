"""What is settled when a table opens, apart from the rules. Only its pace can change."""

from typing import Literal

from msgspec import Struct

from undercut.protocol.views import Pace

# A host's free seat goes to whoever has the link, and a rematch's to the earlier rival.
# `practice` is a past day's deal, and only a game from the queue is rated.
Origin = Literal["host", "rematch", "daily", "practice", "challenge", "queue", "tournament"]


class Shuffle(Struct, frozen=True, array_like=True, forbid_unknown_fields=True, gc=False):
    """All that a deck follows from."""

    secret: str
    entropy: tuple[str, str] = ("", "")


class Fixture(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """A table's place in a tournament."""

    tournament: str
    round: int


class Terms(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Where a table came from, and how it is run."""

    # Seconds a turn.
    clock: int | None = None
    aids: bool = True
    origin: Origin = "host"
    # The table that a rematch follows.
    source: str | None = None
    # False refuses hints, even with the other aids on.
    hints: bool = True
    # The day's date, or the challenge's id.
    contest: str | None = None
    # The first deals' decks, where other tables have the same. Players add nothing to these.
    shuffles: tuple[Shuffle, ...] = ()
    # False refuses watchers.
    watch: bool = True
    pace: Pace = "live"
    fixture: Fixture | None = None

    @property
    def is_slow(self) -> bool:
        return self.pace == "slow"

    @property
    def is_rated(self) -> bool:
        return self.origin == "queue"

    def shuffle_for(self, deal: int) -> Shuffle | None:
        """Deals count from 1."""
        return self.shuffles[deal - 1] if deal <= len(self.shuffles) else None
