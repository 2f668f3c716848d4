"""The puzzles that a site has made, and each player's tries. A puzzle's body is only text here."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    delete,
    exists,
    func,
    select,
    update,
)

from undercut.store.blunders import Blunder, reschedule
from undercut.store.database import Database
from undercut.store.schema import puzzle_tries, puzzles, solvers
from undercut.store.upserts import upsert


class StoredPuzzle(NamedTuple):
    """A puzzle on its way into the store."""

    id: str
    lesson: str
    level: int
    grader: int
    body: str


class Unmet(NamedTuple):
    """The stored puzzles of one lesson and level that a player hasn't met."""

    total: int
    first_id: str


class Try(NamedTuple):
    """A player's first answer, the last time that they met a puzzle."""

    player: str
    puzzle: str
    # How many times they had met it before.
    meeting: int
    move: str
    # By the calendar.
    tried: float


class Solver(NamedTuple):
    """A player's running totals."""

    # How far up the levels they are.
    steps: int = 0
    tried: int = 0
    solved: int = 0
    streak: int = 0
    # How many other puzzles must come before one of their own.
    own_after: int = 0


class Puzzles:
    """A try and all that it changes are one transaction."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def body(self, puzzle_id: str) -> str | None:
        query = select(puzzles.c.body).where(puzzles.c.id == puzzle_id)
        row = await self._database.read(lambda connection: connection.execute(query).first())
        return row.body if row else None

    async def unmet(self, player: str, lesson: str, grader: int) -> dict[int, Unmet]:
        """By level."""
        met = exists().where(puzzle_tries.c.player == player, puzzle_tries.c.puzzle == puzzles.c.id)
        query = (
            select(puzzles.c.level, func.count(), func.min(puzzles.c.id))
            .where(puzzles.c.lesson == lesson, puzzles.c.grader == grader, ~met)
            .group_by(puzzles.c.level)
        )
        rows = await self._database.read(lambda connection: connection.execute(query).all())
        return {level: Unmet(total, first_id) for level, total, first_id in rows}

    async def add(self, made: Sequence[StoredPuzzle], most: int) -> None:
        """Past `most` of one lesson and level, the oldest go, and the tries at them."""

        def job(connection: Connection) -> None:
            statement = upsert(connection.dialect.name, puzzles).on_conflict_do_nothing()
            for each in made:
                alike = (puzzles.c.lesson == each.lesson) & (puzzles.c.level == each.level)
                last = connection.scalar(select(func.max(puzzles.c.number)).where(alike)) or 0
                connection.execute(statement, {**each._asdict(), "number": last + 1})
                _remove(connection, alike & (puzzles.c.number <= last + 1 - most))

        await self._database.write(job)

    async def remove(self, puzzle_id: str) -> None:
        await self._database.write(lambda db: _remove(db, puzzles.c.id == puzzle_id))

    async def solver(self, player: str) -> Solver:
        query = select(solvers).where(solvers.c.player == player)
        row = await self._database.read(lambda connection: connection.execute(query).first())
        return Solver(*row[1:]) if row else Solver()

    async def tries(self, player: str, among: Collection[str] | None = None) -> list[Try]:
        """Oldest first."""
        query = select(puzzle_tries).where(puzzle_tries.c.player == player)
        if among is not None:
            query = query.where(puzzle_tries.c.puzzle.in_(among))
        query = query.order_by(puzzle_tries.c.tried, puzzle_tries.c.puzzle)
        rows = await self._database.read(lambda connection: connection.execute(query).all())
        return [Try(*row) for row in rows]

    async def record(
        self, attempt: Try, advance: Callable[[Solver], Solver], blunder: Blunder | None = None
    ) -> Try:
        """Returns the try that stands. If that is an earlier one, nothing has changed."""
        theirs = solvers.c.player == attempt.player
        same = (puzzle_tries.c.player == attempt.player) & (puzzle_tries.c.puzzle == attempt.puzzle)

        def job(connection: Connection) -> Try:
            dialect = connection.dialect.name
            newcomer = {"player": attempt.player, **Solver()._asdict()}
            connection.execute(upsert(dialect, solvers).on_conflict_do_nothing(), newcomer)
            # The lock makes one player's tries take turns, whichever nodes they reach.
            totals = connection.execute(select(solvers).where(theirs).with_for_update()).one()
            earlier = connection.execute(select(puzzle_tries).where(same)).first()
            if earlier and earlier.meeting >= attempt.meeting:
                return Try(*earlier)
            row, keys = attempt._asdict(), ["player", "puzzle"]
            added = upsert(dialect, puzzle_tries).values(row)
            connection.execute(added.on_conflict_do_update(index_elements=keys, set_=row))
            advanced = advance(Solver(*totals[1:]))
            connection.execute(update(solvers).where(theirs).values(advanced._asdict()))
            if blunder:
                reschedule(connection, blunder)
            return attempt

        return await self._database.write(job)


def _remove(connection: Connection, which: ColumnElement[bool]) -> None:
    if gone := connection.scalars(delete(puzzles).where(which).returning(puzzles.c.id)).all():
        connection.execute(delete(puzzle_tries).where(puzzle_tries.c.puzzle.in_(gone)))
