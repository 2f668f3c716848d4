"""A stored table's rules, for lists. Decoding all of it would replay its last deal."""

import msgspec

from undercut.rules.settings import PRESETS, Rules


class _Game(msgspec.Struct):
    rules: Rules


class _Table(msgspec.Struct):
    game: _Game


def rules_in(state: str) -> Rules | None:
    """None if the row can't be read, or has a preset that this release doesn't know."""
    try:
        rules = msgspec.json.decode(state, type=_Table).game.rules
    except msgspec.DecodeError:
        return None
    return rules if rules.preset in PRESETS else None
