"""The deck that follows from the server's secret and the players' randomness.

docs/fairness.md specifies it, and the browser has its own copy.
"""

from collections.abc import Iterator
from hashlib import sha256
from itertools import count

from undercut.rules.cards import DECK, Card


def commitment_to(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def shuffled_deck(secret: str, entropy: tuple[str, str]) -> list[Card]:
    """Fisher-Yates, drawing on SHA-256 and skipping the bytes that would bias it."""
    stream = _byte_stream(f"{secret}:{entropy[0]}:{entropy[1]}")
    deck = list(DECK)
    for last in range(len(deck) - 1, 0, -1):
        choices = last + 1
        byte = next(stream)
        while byte >= 256 - 256 % choices:
            byte = next(stream)
        other = byte % choices
        deck[last], deck[other] = deck[other], deck[last]
    return deck


def _byte_stream(seed: str) -> Iterator[int]:
    for block in count():
        yield from sha256(f"{seed}:{block}".encode()).digest()
