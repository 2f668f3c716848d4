"""A player's own blunders, each with the time at which it next comes back as a puzzle."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Column, Connection, Double, ForeignKey, Index, Integer, Text
from sqlalchemy import Table as Relation

from undercut.store.database import Database
from undercut.store.schema import metadata
from undercut.store.upserts import upsert

blunders = Relation(
    "blunders",
    metadata,
    Column("player", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
    Column("table_id", Text, primary_key=True),
    Column("deal", Integer, primary_key=True),
    Column("move", Integer, primary_key=True),
    Column("returns", Double, nullable=False),
    Column("solved", Integer, nullable=False),
    Index("ix_blunders_returns", "player", "returns"),
)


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


class Blunders:
    """Rows are added by the commit that grades a game."""

    def __init__(self, database: Database) -> None:
        self._database = database


def add_blunders(connection: Connection, found: Sequence[Blunder]) -> None:
    if found:
        statement = upsert(connection.dialect.name, blunders).on_conflict_do_nothing()
        connection.execute(statement, [each._asdict() for each in found])
