"""A player's own blunders, each with the time at which it next comes back as a puzzle."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    delete,
    func,
    select,
    update,
)

from undercut.store.database import Database
from undercut.store.schema import blunders
from undercut.store.upserts import upsert


class Blunder(NamedTuple):
    """Where a blunder was made. Deals count from 1, and moves from 0."""

    player: str
    table_id: str
    deal: int
    move: int
    # By the calendar.
    returns: float
    # How many times in a row it has been got right.
    solved: int = 0


_FIELDS = [blunders.c[name] for name in Blunder._fields]
_SOONEST = (blunders.c.returns, blunders.c.table_id, blunders.c.deal, blunders.c.move)


class Blunders:
    """Rows are added by the commit that grades a game."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def of_player(self, player: str) -> list[Blunder]:
        """Soonest first."""
        query = select(*_FIELDS).where(blunders.c.player == player).order_by(*_SOONEST)
        rows = await self._database.read(lambda connection: connection.execute(query).all())
        return [Blunder(*row) for row in rows]

    async def count_due(self, player: str, now: float) -> int:
        query = select(func.count()).where(blunders.c.player == player, blunders.c.returns <= now)
        return await self._database.read(lambda connection: connection.scalar(query)) or 0

    async def first_due(self, player: str, now: float) -> tuple[Blunder, str | None] | None:
        """With its puzzle, if that has been made."""
        return await self._first((blunders.c.player == player) & (blunders.c.returns <= now))

    async def at(
        self, player: str, table_id: str, deal: int, move: int
    ) -> tuple[Blunder, str | None] | None:
        return await self._first(_is(Blunder(player, table_id, deal, move, 0)))

    async def keep_puzzle(self, blunder: Blunder, puzzle: str) -> None:
        change = update(blunders).where(_is(blunder)).values(puzzle=puzzle)
        await self._database.write(lambda connection: connection.execute(change))

    async def drop(self, blunder: Blunder) -> None:
        await self._database.write(lambda db: db.execute(delete(blunders).where(_is(blunder))))

    async def _first(self, which: ColumnElement[bool]) -> tuple[Blunder, str | None] | None:
        query = select(*_FIELDS, blunders.c.puzzle).where(which).order_by(*_SOONEST).limit(1)
        row = await self._database.read(lambda connection: connection.execute(query).first())
        return (Blunder(*row[:-1]), row.puzzle) if row else None


def add_blunders(connection: Connection, found: Sequence[Blunder]) -> None:
    if found:
        statement = upsert(connection.dialect.name, blunders).on_conflict_do_nothing()
        connection.execute(statement, [each._asdict() for each in found])


def reschedule(connection: Connection, blunder: Blunder) -> None:
    change = update(blunders).where(_is(blunder))
    connection.execute(change.values(returns=blunder.returns, solved=blunder.solved))


def _is(blunder: Blunder) -> ColumnElement[bool]:
    return (
        (blunders.c.player == blunder.player)
        & (blunders.c.table_id == blunder.table_id)
        & (blunders.c.deal == blunder.deal)
        & (blunders.c.move == blunder.move)
    )
