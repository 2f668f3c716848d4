"""What the worker does for puzzles. A server can name these without loading Numba itself."""

from itertools import islice

from undercut.records.game import GameRecord
from undercut.site.puzzles.puzzle import Puzzle, Shelf


def make_puzzles(seed: int, deals: int, wanted: frozenset[Shelf]) -> list[Puzzle]:
    from undercut.site.puzzles.self_play import find_puzzles

    return list(find_puzzles(seed, deals, wanted))


def puzzle_from_game(game: GameRecord, number: int, index: int) -> Puzzle | None:
    """None if there is no such move, or if today's grader finds no fault in it."""
    from undercut.site.puzzles.making import graded

    for deal in islice(game.replayed(), number - 1, number):
        for entry in islice(deal.record.entries(), index, index + 1):
            puzzle = graded(deal.before.view(deal.positions[index], entry.seat), entry.move)
            return None if puzzle.accepts(puzzle.trap) else puzzle
    return None
