"""A stored table's rules and origin, for lists. Decoding all of it would replay its last deal."""

from typing import NamedTuple

import msgspec

from undercut.rules.settings import PRESETS, Rules
from undercut.table.terms import Origin


class Glance(NamedTuple):
    """What kind of game a table held."""

    rules: Rules
    origin: Origin
    # Any seat that stayed away. A forfeit with none was an organiser's ruling.
    abandoned: int | None = None


class _Game(msgspec.Struct):
    rules: Rules


class _Terms(msgspec.Struct):
    origin: Origin = "host"


class _Ending(msgspec.Struct):
    abandoned: int | None = None


class _Table(msgspec.Struct):
    game: _Game
    terms: _Terms
    ending: _Ending | None = None


def glance_at(state: str) -> Glance | None:
    """None if the row can't be read, or has a preset that this release doesn't know."""
    try:
        table = msgspec.json.decode(state, type=_Table)
    except msgspec.DecodeError:
        return None
    rules, abandoned = table.game.rules, table.ending.abandoned if table.ending else None
    return Glance(rules, table.terms.origin, abandoned) if rules.preset in PRESETS else None
