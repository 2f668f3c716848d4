"""Fills the named blanks of a sentence with cards, moves, counts and chances."""

from string import Formatter
from typing import Any

from undercut.rules.cards import card_named
from undercut.rules.moves import move_named

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_DOING = {
    "draw": "drawing",
    "pass": "passing",
    "take": "taking {card}",
    "discard": "discarding {card}",
    "knock": "knocking with {card}",
}


def _label(text: str) -> str:
    return card_named(text).label


def _listed(cards: list[str], joiner: str) -> str:
    *others, last = map(_label, cards)
    return f"{', '.join(others)} {joiner} {last}" if others else last


def _counted(count: int, noun: str) -> str:
    number = _NUMBERS[count] if count < len(_NUMBERS) else count
    return f"{number} {noun}{'' if count == 1 else 's'}"


def _percent(chance: float) -> str:
    """A forecast is never rounded to a certainty."""
    if chance < 0.01:
        return "under 1%"
    return "over 99%" if chance > 0.99 else f"{chance:.0%}"


def tenths(chance: float) -> int | None:
    """None where a tenth is too coarse."""
    return round(chance * 10) if 0.075 <= chance < 0.925 else None


class Blanks(Formatter):
    """A blank says how to show its value: `{cards:or}`, `{wins:often}`, `{draws:card}`."""

    def __init__(self, upcard: str | None, in_tenths: bool) -> None:
        self._upcard = upcard
        self._in_tenths = in_tenths

    def format_field(self, value: Any, format_spec: str) -> str:
        match format_spec:
            case "and" | "or":
                return _listed(value, format_spec)
            case "meld":
                return " ".join(map(_label, value))
            case "label":
                return _label(value.split()[-1])
            case "doing":
                return self._doing(value)
            case "card" | "chance" | "way":
                return _counted(value if isinstance(value, int) else len(value), format_spec)
            case "points":
                return f"{round(value)} point{'' if round(value) == 1 else 's'}"
            case "signed":
                return f"{round(value):+}".replace("-", "\N{MINUS SIGN}") if round(value) else "0"
            case "percent":
                return _percent(value)
            case "often":
                return self._often(value)
        return format(value, format_spec)

    def _doing(self, text: str) -> str:
        move = move_named(text)
        if move.verb == "knock" and not move.card:
            return "going Big Gin"
        card = move.card.text if move.card else self._upcard
        return _DOING[move.verb].format(card=card and _label(card))

    def _often(self, chance: float) -> str:
        times = tenths(chance) if self._in_tenths else None
        if times is None:
            return f"{_percent(chance)} of the time"
        return "once in 10" if times == 1 else f"{times} times in 10"
