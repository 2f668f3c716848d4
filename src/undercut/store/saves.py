"""Writes tables' rows, each only if its version is unchanged.

This is the hot path, so each database gets SQL of its own.
"""

import json
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from sqlalchemy import Connection, insert, update

from undercut.store.schema import deals, tables


class Listing(NamedTuple):
    """The indexed columns, by which tables are found."""

    status: str
    player0: str | None
    player1: str | None


class Save(NamedTuple):
    id: str
    # The version that this one follows.
    expected: int
    state: str
    touched: float
    # Given only when it changed, which spares most moves from rewriting three indexes.
    listing: Listing | None = None
    finished_deal: tuple[int, str] | None = None


def write_saves(connection: Connection, saves: Sequence[Save]) -> list[bool]:
    """One transaction for them all. False marks a save that lost to another writer."""
    if connection.dialect.name == "sqlite":
        return _write_to_sqlite(connection, saves)
    return _write_to_postgresql(connection, saves)


@cache
def _sqlite_update(rows: int) -> str:
    # One statement, not one a row: each would wait its turn for the interpreter's lock.
    return (
        "UPDATE tables SET version = version + 1, state = column3, touched = column4"
        f" FROM (VALUES {', '.join(['(?, ?, ?, ?)'] * rows)})"
        " WHERE id = column1 AND version = column2"
    )


def _write_to_sqlite(connection: Connection, saves: Sequence[Save]) -> list[bool]:
    # Blank rows round the count up, so that a few prepared statements serve every batch.
    blanks = -len(saves) % 8
    values = tuple([value for save in saves for value in save[:4]] + [None] * 4 * blanks)
    statement = _sqlite_update(len(saves) + blanks)
    if connection.exec_driver_sql(statement, values).rowcount == len(saves):
        written = [True] * len(saves)
    else:
        connection.rollback()
        written = [
            connection.exec_driver_sql(_sqlite_update(1), s[:4]).rowcount == 1 for s in saves
        ]
    finished = []
    for save, won in zip(saves, written, strict=True):
        if won and save.listing:
            connection.execute(update(tables).where(tables.c.id == save.id), save.listing._asdict())
        if won and save.finished_deal:
            finished.append(dict(zip(deals.c.keys(), (save.id, *save.finished_deal), strict=True)))
    if finished:
        connection.execute(insert(deals), finished)
    return written


# One statement that commits itself, so a node that freezes is never holding a row's lock.
_POSTGRESQL_UPDATE = """
WITH written AS (
    UPDATE tables SET
        version = version + 1, state = given.state, touched = given.touched,
        status = coalesce(given.listing ->> 0, status),
        player0 = coalesce(given.listing ->> 1, player0),
        player1 = coalesce(given.listing ->> 2, player1)
    FROM unnest(
        %b::text[], %b::integer[], %b::text[], %b::float8[], %b::text[]::json[], %b::text[]::json[]
    ) WITH ORDINALITY AS given (id, expected, state, touched, listing, deal, position)
    WHERE tables.id = given.id AND version = expected
    RETURNING given.id, given.deal, given.position
), logged AS (
    INSERT INTO deals (table_id, number, record)
    SELECT id, (deal ->> 0)::integer, deal ->> 1 FROM written WHERE deal::text <> 'null'
)
SELECT position - 1 FROM written
"""


def _write_to_postgresql(connection: Connection, saves: Sequence[Save]) -> list[bool]:
    *plain, listings, finished = map(list, zip(*saves, strict=True))
    as_json = [[json.dumps(v) if v else "null" for v in column] for column in (listings, finished)]
    connection.rollback()
    connection.execution_options(isolation_level="AUTOCOMMIT")
    won = set(connection.exec_driver_sql(_POSTGRESQL_UPDATE, (*plain, *as_json)).scalars().all())
    return [position in won for position in range(len(saves))]
