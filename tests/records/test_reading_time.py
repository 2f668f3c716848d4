"""Whatever a file holds, it is answered in time proportional to its size."""

import random
import re
from pathlib import Path

import pytest

from tests.timing import assert_linear
from undercut.records.lines import MAX_RECORD_BYTES
from undercut.records.reader import read_record

TEXT = (Path(__file__).parents[1] / "fixtures/record-1.txt").read_text()
PIECES = [
    *'\r\n\t >[]()"“\\,-_=01aé李♥\u200b\u0301\0',
    *["\r\n", "10", " of ", "draw", "check ", "0 pass\n", '[a "b"]\n', "\\u00", "deal 1\n"],
]


def stuffed(start, piece, end=""):
    """Makes records in which `piece` is repeated after the first match for `start`."""
    cut = re.search(start, TEXT).end()
    before, after = TEXT[:cut].encode(), (end + TEXT[cut:]).encode()
    return lambda size: before + piece.encode() * (size // len(piece.encode())) + after


@pytest.mark.parametrize(
    ("start", "piece", "end"),
    [
        ("", "\r", "x"),
        ("", "> ", ""),
        (r"\[", "a", ""),
        ('Rules "', '" ', ""),
        ("commit ", "a ", ""),
        ("hand 0 ", "-", ""),
        (r"\n[01] ", "a", "("),
        (r"\n[01] \w+", " a", "("),
        (r"\n(?=check)", "0 pass\n", ""),
        (r"\n(?=check)", "check aaaaaaaa\n", ""),
        (r"\Z", "deal\n", ""),
        ("", "[format ", ""),
        ("", "x [format\n", ""),
        ("", "[12:02] ", ""),
        ("", "` ", "x"),
        ('Rules "', "target", "\n" * 2 + "a\n" * 9),
        ('Seat0 "', "\\“", ""),
        ('Seat0 "', "a\n", ""),
        ("commit ", "aaa\n", ""),
        ("stock ", "AS\n", ""),
        ("check ", "aaa\n", ""),
    ],
)
def test_a_full_file_of_one_thing(start, piece, end):
    assert_linear(read_record, stuffed(start, piece, end), MAX_RECORD_BYTES - 2 * len(TEXT))


def test_fuzzed_repeats_in_every_line():
    chance = random.Random(0)
    for line in re.finditer(".+", TEXT):
        for _ in range(2):
            place = chance.randint(*line.span())
            piece = "".join(chance.choices(PIECES, k=chance.randint(1, 2)))
            assert_linear(
                read_record, stuffed(f"(?s).{{{place}}}", piece, chance.choice(PIECES)), 50_000
            )
