"""Writes tables' rows, each only if its version is unchanged, with the rows that go with them.

This is the hot path, so each database gets SQL of its own.
"""

import json
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

from sqlalchemy import Connection

from undercut.store import schema
from undercut.store.batcher import padding_for
from undercut.store.follow_ups import FollowUp
from undercut.store.postgresql import DURABLE
from undercut.store.results import Result

# The status of a finished table while a rematch is on offer there.
OFFERING = "offering"
# Of a slow game that has ended, until both players have seen that.
UNSEEN = "unseen"


class Listing(NamedTuple):
    """The indexed columns, by which tables are found."""

    status: str
    player0: str | None
    player1: str | None
    due: float | None


class LoggedDeal(NamedTuple):
    """A deal that has ended."""

    table_id: str
    number: int
    record: str


NewRow: TypeAlias = LoggedDeal | Result | FollowUp
# Each has its relation's columns, in order.
_RELATIONS = {LoggedDeal: schema.deals, Result: schema.results, FollowUp: schema.follow_ups}


class Save(NamedTuple):
    """One commit to one table: all of it is written, or none."""

    id: str
    # The version that this one follows.
    expected: int
    version: int
    state: str
    # Given only when it changed, which spares most moves from rewriting three indexes.
    listing: Listing | None = None
    new_rows: Sequence[NewRow] = ()


def write_saves(connection: Connection, saves: Sequence[Save]) -> list[bool]:
    """One transaction for them all. False marks a save that lost to another writer."""
    if connection.dialect.name == "sqlite":
        return _write_to_sqlite(connection, saves)
    return _write_to_postgresql(connection, saves)


def _if_new(relation: str) -> str:
    """A job that is already stored stays as it is."""
    return " ON CONFLICT DO NOTHING" if relation == schema.follow_ups.name else ""


_SQLITE_RELIST = "UPDATE tables SET status = ?, player0 = ?, player1 = ?, due = ? WHERE id = ?"
_SQLITE_INSERTS = {
    kind: f"INSERT INTO {relation.name} VALUES ({', '.join('?' * len(relation.c))})"
    + _if_new(relation.name)
    for kind, relation in _RELATIONS.items()
}


@cache
def _sqlite_update(rows: int) -> str:
    # One statement, not one a row: each would wait its turn for the interpreter's lock.
    return (
        "UPDATE tables SET version = column3, state = column4"
        f" FROM (VALUES {', '.join(['(?, ?, ?, ?)'] * rows)})"
        " WHERE id = column1 AND version = column2"
    )


def _write_to_sqlite(connection: Connection, saves: Sequence[Save]) -> list[bool]:
    blanks = padding_for(len(saves))
    values = tuple([value for save in saves for value in save[:4]] + [None] * 4 * blanks)
    statement = _sqlite_update(len(saves) + blanks)
    if connection.exec_driver_sql(statement, values).rowcount == len(saves):
        written = [True] * len(saves)
    else:
        # The rows that were written are rolled back, so that each save can report for itself.
        connection.rollback()
        written = [
            connection.exec_driver_sql(_sqlite_update(1), s[:4]).rowcount == 1 for s in saves
        ]
    others: defaultdict[str, list[tuple[object, ...]]] = defaultdict(list)
    for save, won in zip(saves, written, strict=True):
        if won and save.listing:
            others[_SQLITE_RELIST].append((*save.listing, save.id))
        for row in save.new_rows if won else ():
            others[_SQLITE_INSERTS[type(row)]].append(tuple(row))
    for statement, rows in others.items():
        connection.exec_driver_sql(statement, rows)
    return written


_POSTGRESQL_RELIST = ", ".join(
    f"{column} = CASE WHEN listing IS NULL THEN {column} ELSE (listing ->> {index})::{kind} END"
    for index, (column, kind) in enumerate(
        zip(Listing._fields, ("text", "text", "text", "float8"), strict=True)
    )
)
_POSTGRESQL_INSERTS = "".join(
    f""", new_{name} AS (
    INSERT INTO {name} SELECT added.*
    FROM written, json_populate_recordset(NULL::{name}, new_rows -> '{name}') AS added
    {_if_new(name)}
)"""
    for name in (relation.name for relation in _RELATIONS.values())
)
# One statement that commits itself, so a node that freezes is never holding a row's lock.
# Every node takes its locks in the same order, so none can deadlock with another.
_POSTGRESQL_UPDATE = f"""
WITH locked AS MATERIALIZED (
    SELECT id FROM tables WHERE id = ANY(%b::text[]) ORDER BY id FOR NO KEY UPDATE
), written AS (
    UPDATE tables SET version = given.version, state = given.state, {_POSTGRESQL_RELIST}
    FROM locked JOIN unnest(
        %b::text[], %b::bigint[], %b::bigint[], %b::text[], %b::text[]::json[], %b::text[]::json[]
    ) WITH ORDINALITY AS given (id, expected, version, state, listing, new_rows, position)
    USING (id)
    WHERE tables.id = given.id AND tables.version = expected
    RETURNING given.new_rows, given.position
){_POSTGRESQL_INSERTS}
SELECT position - 1, {DURABLE} FROM written
"""


def _write_to_postgresql(connection: Connection, saves: Sequence[Save]) -> list[bool]:
    ids, *plain, listings, new_rows = map(list, zip(*saves, strict=True))
    as_json = (
        [json.dumps(listing) if listing else None for listing in listings],
        [_by_relation(rows) if rows else None for rows in new_rows],
    )
    found = connection.exec_driver_sql(_POSTGRESQL_UPDATE, (ids, ids, *plain, *as_json))
    won = set(found.scalars().all())
    return [position in won for position in range(len(saves))]


def _by_relation(rows: Sequence[NewRow]) -> str:
    grouped = defaultdict(list)
    for row in rows:
        grouped[_RELATIONS[type(row)].name].append(row._asdict())
    return json.dumps(grouped)
