"""Remakes the starter stock of puzzles: `python scripts/make_puzzles.py`."""

from typing import get_args

import typer

from undercut.site.puzzles.ladder import TOP_LEVEL
from undercut.site.puzzles.puzzle import Lesson, Puzzle, Shelf
from undercut.site.puzzles.self_play import find_puzzles
from undercut.site.puzzles.starter import STARTER, write_starter

# The site makes more only for the starter's shelves, and one rarer than this would take too long.
_FEWEST = 12


def main(deals: int = 6000, each: int = 24, seed: int = 0) -> None:
    lessons, levels = get_args(Lesson), range(1, TOP_LEVEL + 1)
    found: dict[Shelf, list[Puzzle]] = {Shelf(a, b): [] for a in lessons for b in levels}
    wanted = set(found)
    for puzzle in find_puzzles(seed, deals, wanted):
        assert puzzle.shelf
        found[puzzle.shelf].append(puzzle)
        if len(found[puzzle.shelf]) == each:
            wanted.remove(puzzle.shelf)
    for lesson in lessons:
        print(f"{lesson:12}", *(f"{len(found[Shelf(lesson, level)]):3}" for level in levels))
    kept = {shelf: puzzles for shelf, puzzles in found.items() if len(puzzles) >= _FEWEST}
    if missing := set(lessons) - {shelf.lesson for shelf in kept}:
        raise SystemExit(f"Nothing was written: too few puzzles for {', '.join(sorted(missing))}.")
    write_starter(puzzle for puzzles in kept.values() for puzzle in puzzles)
    print(f"{sum(map(len, kept.values()))} puzzles, in {STARTER.stat().st_size / 1000:.0f} kB")


if __name__ == "__main__":
    typer.run(main)
