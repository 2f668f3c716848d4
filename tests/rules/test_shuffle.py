import re
from collections import Counter
from pathlib import Path

import pytest

from undercut.rules import shuffle
from undercut.rules.cards import DECK, texts
from undercut.rules.shuffle import commitment_to, shuffled_deck

GUIDE = Path(__file__).parents[2] / "docs/fairness.md"


def test_the_documented_test_vector():
    vector = dict(re.findall(r"^(secret|commit|random \d|deck) +(.+)$", GUIDE.read_text(), re.M))
    deck = shuffled_deck(vector["secret"], (vector["random 0"], vector["random 1"]))
    assert commitment_to(vector["secret"]) == vector["commit"]
    assert texts(deck) == vector["deck"].split()


def test_every_card_is_as_likely_in_every_place():
    shuffles = 10_400
    seen = Counter(
        place
        for seed in range(shuffles)
        for place in enumerate(shuffled_deck("", (f"{seed:x}", "")))
    )
    chi_square = sum((seen[place, card] - 200) ** 2 / 200 for place in range(52) for card in DECK)
    # For uniform shuffles the mean is 52 * 51, with a standard deviation of 74.
    assert chi_square == pytest.approx(52 * 51, abs=4 * 74)


def test_each_swap_is_exactly_unbiased(monkeypatch):
    last_cards = Counter()
    for first_byte in range(256):
        stream = iter([first_byte, *[0] * 52])
        monkeypatch.setattr(shuffle, "_byte_stream", lambda _, stream=stream: stream)
        deck = shuffled_deck("", ("", ""))
        # A byte is left over unless the first was skipped.
        if len(list(stream)) == 2:
            last_cards[deck[-1]] += 1
    assert last_cards == dict.fromkeys(DECK, 4)
