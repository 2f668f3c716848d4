"""Whether a puzzle's level says how hard it is: `python -m benchmarks.puzzles`."""

from collections import defaultdict
from random import Random
from statistics import mean

from undercut.bots.levels import choose_move
from undercut.bots.weight_files import PLAIN
from undercut.review.appraisal import appraise
from undercut.site.puzzles.puzzle import Puzzle
from undercut.site.puzzles.starter import starter_puzzles

_TRIES = 40
# In points: how far off the unsure solver's price for each move is.
_ERROR = 4.0


def shares_solved(puzzle: Puzzle) -> tuple[float, float]:
    """By `beginner`, and by `plain` made unsure. Neither has a part in setting a level."""
    view, chance = puzzle.situation.view(), Random(puzzle.id)
    losses = appraise(view, PLAIN).losses
    beginner = [choose_move("beginner", view, seed) for seed in range(_TRIES)]
    unsure = [min(losses, key=lambda m: chance.gauss(losses[m], _ERROR)) for _ in range(_TRIES)]
    first, second = (mean(m.text == puzzle.best for m in moves) for moves in (beginner, unsure))
    return first, second


def main() -> None:
    shares = defaultdict(list)
    for puzzle in starter_puzzles().values():
        assert puzzle.shelf
        solved = shares_solved(puzzle)
        for lesson in ("all", puzzle.shelf.lesson):
            shares[lesson, puzzle.shelf.level].append(solved)
    for (lesson, level), found in sorted(shares.items()):
        beginner, unsure = (mean(each) for each in zip(*found, strict=True))
        print(
            f"{lesson:12} {level} n={len(found):3}  beginner {beginner:4.0%}  unsure {unsure:4.0%}"
        )


if __name__ == "__main__":
    main()
