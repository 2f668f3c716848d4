"""Adds cards to a typed hand and takes them out, leaving the rest as it is, slips included."""

from undercut.rules.cards import Card, texts
from undercut.rules.typed import pieces_of, tidied


def cards_named_in(typed: str) -> list[Card]:
    """Those that can be read, once each."""
    return list(dict.fromkeys(card for piece in pieces_of(tidied(typed)) for card in piece.cards))


def with_card(typed: str, card: Card) -> str:
    return _joined([typed, card.text], [*cards_named_in(typed), card])


def without_card(typed: str, card: Card) -> str:
    text, parts, kept_from = tidied(typed), [], 0
    for piece in pieces_of(text):
        if card in piece.cards:
            others = texts(each for each in piece.cards if each is not card)
            parts += [text[kept_from : piece.start], " ".join(others)]
            kept_from = piece.end
    if not parts:
        return typed
    left = [each for each in cards_named_in(typed) if each is not card]
    return _joined([*parts, text[kept_from:]], left)


def _joined(parts: list[str], cards: list[Card]) -> str:
    """With commas, if spaces would let a stray rank or suit make a card with its neighbour."""
    kept = [trimmed for part in parts if (trimmed := part.strip(" ,"))]
    spaced = " ".join(kept)
    return spaced if cards_named_in(spaced) == cards else ", ".join(kept)
