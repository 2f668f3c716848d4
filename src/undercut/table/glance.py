"""A stored table's rules and origin, for lists. Decoding all of it would replay its last deal."""

from typing import NamedTuple

import msgspec

from undercut.rules.settings import PRESETS, Rules
from undercut.table.terms import Origin


class Glance(NamedTuple):
    """What kind of game a table held."""

    rules: Rules
    origin: Origin


class _Game(msgspec.Struct):
    rules: Rules


class _Terms(msgspec.Struct):
    origin: Origin = "host"


class _Table(msgspec.Struct):
    game: _Game
    terms: _Terms


def glance_at(state: str) -> Glance | None:
    """None if the row can't be read, or has a preset that this release doesn't know."""
    try:
        table = msgspec.json.decode(state, type=_Table)
    except msgspec.DecodeError:
        return None
    rules = table.game.rules
    return Glance(rules, table.terms.origin) if rules.preset in PRESETS else None
