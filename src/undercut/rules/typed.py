"""Cards as people type them: `10h`, `QsKs`, `♣8`, `H10`, `king of hearts`."""

import re
import unicodedata
from collections.abc import Iterable

from undercut.rules.cards import (
    DECK,
    RANK_WORDS,
    RANKS,
    SUIT_WORDS,
    SUITS,
    Card,
)
from undercut.rules.errors import MalformedError

MAX_TYPED_LENGTH = 1000

_RANK_OF = {
    **{letter: rank for rank, letter in enumerate(RANKS)},
    **{word.upper(): rank for rank, word in enumerate(RANK_WORDS)},
    "10": 9,
    "DEUCE": 1,
}
_SUIT_OF = {
    name.upper(): suit
    for suit, (letter, word, symbols) in enumerate(
        zip(SUITS, SUIT_WORDS, ("♣♧", "♦♢", "♥♡❤", "♠♤"), strict=True)
    )
    for name in (letter, word, word[:-1], *symbols)
}


def _either(names: Iterable[str]) -> str:
    return "|".join(sorted(names, key=len, reverse=True))


_RANK, _SUIT = _either(_RANK_OF), _either(_SUIT_OF)
_FLAGS = re.IGNORECASE | re.ASCII
_CARD = re.compile(
    rf"(?P<rank>{_RANK})(?:[\s_-]*OF[\s_-]*| *)(?P<suit>{_SUIT})"
    rf"|(?P<suit_first>{_SUIT}) *(?P<rank_last>{_RANK})",
    _FLAGS,
)
_MARKS = r"""\s,;:./|+&_\-–—·•、\[\](){}'"‘’“”"""
_GAP = re.compile(rf"(?:[{_MARKS}]|\bAND\b)*", _FLAGS)
_WORD = re.compile(rf"[^{_MARKS}]+(?:\s+OF\s+[^{_MARKS}]+)?", _FLAGS)
# Emoji selectors, byte-order marks and zero-width spaces come along when people paste.
_INVISIBLE = dict.fromkeys(map(ord, "\ufe0e\ufe0f\ufeff\u200b\u200c\u200d\u200e\u200f\u2060"))


def read_cards(given: str | Iterable[Card | str]) -> list[Card]:
    """Distinct cards from text, or from a collection of cards or texts."""
    if not isinstance(given, str):
        if isinstance(given, bytes) or not isinstance(given, Iterable):
            raise MalformedError(f"Give cards as text or as a list, not {type(given).__name__}.")
        given = ",".join(map(str, given))
    if len(given) > MAX_TYPED_LENGTH:
        raise MalformedError(f"That is over {MAX_TYPED_LENGTH} characters: too long for a hand.")
    cards = _scan(unicodedata.normalize("NFKC", given).translate(_INVISIBLE))
    for position, card in enumerate(cards):
        if card in cards[:position]:
            raise MalformedError(f"{card} appears twice.")
    return cards


def _scan(text: str) -> list[Card]:
    cards: list[Card] = []
    position = word_start = 0
    while True:
        gap = _GAP.match(text, position)
        if gap and gap.end() > position:
            position = word_start = gap.end()
        if position == len(text):
            return cards
        found = _CARD.match(text, position)
        if not found:
            word = _WORD.match(text, word_start)
            unread = word[0] if word else text[word_start:]
            raise MalformedError(
                f"Can't read {unread[:40]!r} as a card. Give a rank and a suit, like 10H or QS."
            )
        rank = _RANK_OF[(found["rank"] or found["rank_last"]).upper()]
        suit = _SUIT_OF[(found["suit"] or found["suit_first"]).upper()]
        cards.append(DECK[13 * suit + rank])
        position = found.end()
