"""Picks a puzzle that a player hasn't met, from the starter stock and then from the database."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import msgspec

from undercut.cluster.problems import report
from undercut.review.report import GRADER_VERSION
from undercut.site.puzzles.puzzle import Lesson, Puzzle, Shelf
from undercut.site.puzzles.restocking import Restocker
from undercut.site.puzzles.starter import starter_puzzles
from undercut.store.puzzles import Puzzles

# With no more than this left on their shelf, more are made.
FEW_LEFT = 3


class Dealt(NamedTuple):
    """A puzzle, and how many times the player has met it before."""

    puzzle: Puzzle
    meeting: int = 0


class Supply:
    """Picking writes nothing about the player, so every node picks alike."""

    def __init__(self, puzzles: Puzzles, restocker: Restocker) -> None:
        self._puzzles = puzzles
        self._restocker = restocker

    async def find(self, puzzle_id: str) -> Puzzle | None:
        if puzzle_id in starter_puzzles():
            return starter_puzzles()[puzzle_id]
        body = await self._puzzles.body(puzzle_id)
        try:
            return None if body is None else msgspec.json.decode(body, type=Puzzle)
        except msgspec.DecodeError:
            report("puzzle_damaged", puzzle=puzzle_id)
            await self._puzzles.remove(puzzle_id)
            return None

    def for_newcomer(self, lesson: Lesson, chance: Random) -> Dealt:
        levels = _starter_levels(lesson)
        return Dealt(chance.choice(levels[min(levels)]))

    async def pick(
        self, player: str, lessons: Sequence[Lesson], level: int, chance: Random
    ) -> Dealt:
        """Of the first lesson with any left. With none left at all, the one met longest ago."""
        for lesson in lessons:
            if puzzle := await self._unmet(player, lesson, level, chance):
                return Dealt(puzzle)
        starters = _ids(_starter_levels(lessons[0]))
        oldest = (await self._puzzles.tries(player, starters))[0]
        return Dealt(starter_puzzles()[oldest.puzzle], oldest.meeting + 1)

    async def _unmet(
        self, player: str, lesson: Lesson, level: int, chance: Random
    ) -> Puzzle | None:
        """From the nearest level that has one. Not every lesson has every level."""
        starters = _starter_levels(lesson)
        met = {each.puzzle for each in await self._puzzles.tries(player, _ids(starters))}
        stored = await self._puzzles.unmet(player, lesson, GRADER_VERSION)
        levels = sorted(starters, key=lambda each: (abs(each - level), each))
        for each in levels:
            fresh = [puzzle for puzzle in starters[each] if puzzle.id not in met]
            left = len(fresh) + (stored[each].total if each in stored else 0)
            if each == levels[0] and left <= FEW_LEFT:
                self._restocker.want(Shelf(lesson, each))
            if fresh:
                return chance.choice(fresh)
            if each in stored and (puzzle := await self.find(stored[each].first_id)):
                return puzzle
        return None


def _starter_levels(lesson: Lesson) -> dict[int, list[Puzzle]]:
    levels: dict[int, list[Puzzle]] = {}
    for puzzle in starter_puzzles().values():
        if puzzle.shelf and puzzle.shelf.lesson == lesson:
            levels.setdefault(puzzle.shelf.level, []).append(puzzle)
    return levels


def _ids(levels: dict[int, list[Puzzle]]) -> list[str]:
    return [puzzle.id for puzzles in levels.values() for puzzle in puzzles]
