import json
import random
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import undercut
from tests.timing import assert_linear
from undercut.rules.errors import GinError
from undercut.rules.typed import MAX_TYPED_LENGTH, read_cards

TYPED = (Path(__file__).parents[1] / "cases/typed-hands.jsonl").read_text().splitlines()
KNOCKER = "AS 2S 3S 4H 4D 4C 7C 8C 9C 2D"


@pytest.mark.parametrize("case", [json.loads(line) for line in TYPED])
def test_hands_as_people_type_them(case):
    if "deadwood" in case:
        assert undercut.arrange(case["typed"]).deadwood == case["deadwood"]
    else:
        with pytest.raises(ValueError, match=case["error_names"]):
            undercut.arrange(case["typed"])


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        ("\ufeffＡＳ\u00a0１０ｈ", "AS TH"),
        ("Ace of Spades and the_end", None),
        ("7 hearts, 8 ♥ and 9 of h", "7H 8H 9H"),
        ("['AS', '2S']", "AS 2S"),
        ("s2s3sa", "2S 3S AS"),
        ("AD AC", "AD AC"),
        ("ten-of-clubs six spades", "TC 6S"),
        ("H11", None),
        ("1H", None),
        ("K", None),
        ("♠A23♥K9 ♦ 10-9-4", "AS 2S 3S KH 9H TD 9D 4D"),
        ("10-j-q of hearts, 234c, K9♦", "TH JH QH 2C 3C 4C KD 9D"),
        ("QQQshc 9♠♥ clubs: 45", "QS QH QC 9S 9H 4C 5C"),
        ("🂪🂫🂭🂮 🂱🃁🃑", "TS JS QS KS AH AD AC"),
        ("\u202a**AS** «2S» „3S“!\u202c", "AS 2S 3S"),
        ("♠A2 ♥", "AS 2H"),
        # Each of these would need a guess.
        *((typed, None) for typed in ("7 8H 9H", "7-8H-9H", "78H 9H", "7, 8, 9♥", "♥7 8 9", "7?")),
        *((typed, None) for typed in ("5-9♣", "♣5-9", "7-8-9♠♥♣", "9-9♠♥♣", "♠A23 K", "cat", "🂬")),
    ],
)
def test_other_spellings(typed, cards):
    if cards:
        assert " ".join(map(str, read_cards(typed))) == cards
    else:
        with pytest.raises(ValueError, match="Can't read"):
            read_cards(typed)


@given(st.text("AKQJT0129CDHScdhsof ♥,ſ\u212a") | st.text())
def test_any_text_is_read_or_refused_by_name(text):
    try:
        cards = read_cards(text)
    except GinError as error:
        assert str(error)
    else:
        assert read_cards(cards) == cards


@pytest.mark.parametrize(
    ("knocker", "defender", "cause"),
    [
        ("AS 2S", "KH", "knocker needs 10 cards, and has 2"),
        (KNOCKER + " KH", "KH", "KH is in both"),
        (KNOCKER, "KH", "defender needs 10 cards"),
        (KNOCKER, "AS 5H 6H 7H 8H 9H TH JH QH KH", "AS is in both"),
        (KNOCKER.replace("AS", "KD"), "AH 5H 6H 7H 8H 9H TH JH QH KH", "17 deadwood"),
        (None, KNOCKER, "NoneType"),
    ],
)
def test_an_impossible_showdown_names_its_cause(knocker, defender, cause):
    with pytest.raises(ValueError, match=cause):
        undercut.settle(knocker, defender)


def test_importing_loads_no_web_stack_and_no_numba():
    script = "import sys, undercut; print({'numba', 'numpy', 'fastapi'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_fuzzed_repeats_take_linear_time():
    """Both up to the limit on length and far past it."""
    chance = random.Random(0)
    pieces = [*" \t-_,(K1♥sx\u0301\u0316\ufdfa\ufe0f", "10", "of", " of ", "and", "AS", "king"]
    pieces += ["5-", "♠A", "S-", "🂡"]
    for _ in range(150):
        start, piece, end = ("".join(chance.choices(pieces, k=2)) for _ in range(3))

        def typed(size, start=start, piece=piece, end=end):
            return start + piece * (size // len(piece)) + end

        assert_linear(read_cards, typed, 64 * (MAX_TYPED_LENGTH - 20))
