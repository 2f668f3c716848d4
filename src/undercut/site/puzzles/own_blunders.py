"""Turns a player's own blunders into puzzles as they fall due."""

import asyncio
import re

import msgspec
from msgspec.structs import replace

from undercut.cluster.node import Node
from undercut.cluster.pools import Pool
from undercut.review.report import GRADER_VERSION
from undercut.rules.errors import GinError
from undercut.site.archive.games import Archive
from undercut.site.puzzles.jobs import puzzle_from_game
from undercut.site.puzzles.puzzle import Puzzle
from undercut.store.blunders import Blunder, Blunders
from undercut.table.refusal import RefusedError

# Seconds. Long enough for a worker that is ready, and too short to notice.
_WORTH_WAITING = 0.4
_MOST_WAITING = 100
# Its table, deal and move.
_ID = re.compile(r"([0-9A-Za-z]+)-([0-9]{1,6})-([0-9]{1,6})")


class OwnBlunders:
    """One is offered only once its every move is graded, so that marking it never waits."""

    def __init__(self, blunders: Blunders, archive: Archive, pool: Pool, node: Node) -> None:
        self._blunders = blunders
        self._archive = archive
        self._pool = pool
        self._node = node
        # By player.
        self._making: dict[str, asyncio.Task[bool]] = {}
        self._one_at_a_time = asyncio.Lock()

    async def due(self, player: str) -> Puzzle | None:
        """None also while the worker is slow to make it: it then comes as a later puzzle."""
        found = await self._blunders.first_due(player, self._node.clock.calendar())
        if found and not _current(found[1]) and (task := self._start_making(player)):
            await asyncio.wait([task], timeout=_WORTH_WAITING)
            found = await self._blunders.first_due(player, self._node.clock.calendar())
        return _current(found[1]) if found else None

    async def find(self, player: str, puzzle_id: str) -> tuple[Blunder, Puzzle] | None:
        place = _ID.fullmatch(puzzle_id)
        found = place and await self._blunders.at(player, place[1], int(place[2]), int(place[3]))
        return (found[0], puzzle) if found and (puzzle := _current(found[1])) else None

    def _start_making(self, player: str) -> asyncio.Task[bool] | None:
        if player not in self._making and len(self._making) < _MOST_WAITING:
            work, deadline = self._make_first_due(player), 2 * self._pool.patience
            self._making[player] = self._node.supervisor.spawn("own_puzzle", work, deadline)
            self._making[player].add_done_callback(lambda _: self._making.pop(player))
        return self._making.get(player)

    async def _make_first_due(self, player: str) -> None:
        while found := await self._blunders.first_due(player, self._node.clock.calendar()):
            blunder, made = found
            if _current(made):
                return
            async with self._one_at_a_time:
                puzzle = await self._puzzle_for(blunder)
            if puzzle:
                await self._blunders.keep_puzzle(blunder, msgspec.json.encode(puzzle).decode())
                return
            await self._blunders.drop(blunder)

    async def _puzzle_for(self, blunder: Blunder) -> Puzzle | None:
        """None if its game can't be read, or it is no longer graded as a mistake."""
        try:
            game = await self._archive.game_at(await self._archive.table(blunder.table_id))
            puzzle = await self._pool.run(puzzle_from_game, game, blunder.deal, blunder.move)
        except (GinError, LookupError):
            return None
        except RefusedError as error:
            if error.code not in ("damaged", "not_found"):
                raise
            return None
        return puzzle and replace(puzzle, id=f"{blunder.table_id}-{blunder.deal}-{blunder.move}")


def _current(made: str | None) -> Puzzle | None:
    """One that is damaged, or from another grader, is made again."""
    try:
        puzzle = msgspec.json.decode(made, type=Puzzle) if made else None
    except msgspec.DecodeError:
        return None
    return puzzle if puzzle and puzzle.grader == GRADER_VERSION else None
