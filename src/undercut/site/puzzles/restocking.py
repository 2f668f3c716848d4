"""Makes more puzzles in the background, only for a shelf that someone is running out of."""

import asyncio
import secrets
from collections import Counter

import msgspec

from undercut.cluster.node import Node
from undercut.cluster.pools import Pool
from undercut.site.puzzles.jobs import make_puzzles
from undercut.site.puzzles.puzzle import Shelf
from undercut.store.puzzles import Puzzles, StoredPuzzle

MOST_A_SHELF = 200
_AT_A_TIME = 6
# A fraction of a second, since people who are waiting for a review share the worker.
_DEALS_A_JOB = 8
_MOST_JOBS = 150


class Restocker:
    """Runs one short job at a time, and stops when nothing is wanted."""

    def __init__(self, puzzles: Puzzles, pool: Pool, node: Node) -> None:
        self._puzzles = puzzles
        self._pool = pool
        self._supervisor = node.supervisor
        self._wanted: Counter[Shelf] = Counter()
        self._task: asyncio.Task[bool] | None = None

    def want(self, shelf: Shelf) -> None:
        if self._task is None or self._task.done():
            self._wanted = Counter()
            self._task = self._supervisor.spawn("puzzles", self._make(), 2 * self._pool.patience)
        self._wanted.setdefault(shelf, _AT_A_TIME)

    async def _make(self) -> None:
        for _ in range(_MOST_JOBS):
            if not self._wanted:
                return
            seed, shelves = secrets.randbits(64), frozenset(self._wanted)
            found = await self._pool.run(make_puzzles, seed, _DEALS_A_JOB, shelves)
            rows = [
                StoredPuzzle(each.id, *each.shelf, each.grader, msgspec.json.encode(each).decode())
                for each in found
                if each.shelf
            ]
            if rows:
                await self._puzzles.add(rows, MOST_A_SHELF)
            self._wanted -= Counter(each.shelf for each in found if each.shelf)
