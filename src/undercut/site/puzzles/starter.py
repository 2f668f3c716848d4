"""The puzzles that ship with the site. `scripts/make_puzzles.py` remakes them."""

import gzip
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import msgspec

from undercut.site.puzzles.puzzle import Puzzle

STARTER = Path(__file__).with_name("starter.jsonl.gz")


@cache
def starter_puzzles() -> dict[str, Puzzle]:
    """By id."""
    lines = gzip.decompress(STARTER.read_bytes())
    return {puzzle.id: puzzle for puzzle in msgspec.json.Decoder(Puzzle).decode_lines(lines)}


def write_starter(puzzles: Iterable[Puzzle]) -> None:
    lines = msgspec.json.Encoder().encode_lines(puzzles)
    STARTER.write_bytes(gzip.compress(lines, mtime=0))
