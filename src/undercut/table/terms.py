"""What is fixed when a table opens, apart from the rules of the game."""

from typing import Literal

from msgspec import Struct


class Terms(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Where a table came from, and how it is run."""

    # Seconds a turn.
    clock: int | None = None
    aids: bool = True
    # A host's free seat goes to whoever has the link, and a rematch's to the earlier rival.
    origin: Literal["host", "rematch", "daily", "practice", "challenge"] = "host"
    # The table that a rematch follows.
    source: str | None = None
