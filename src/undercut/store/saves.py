"""Writes tables' rows, each only if its version is unchanged."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, insert, update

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


_ADVANCE = (
    update(tables)
    .where(tables.c.id == bindparam("table"), tables.c.version == bindparam("expected"))
    .values(version=tables.c.version + 1)
)


def write_saves(connection: Connection, saves: Sequence[Save]) -> list[bool]:
    """One transaction for them all. False marks a save that lost to another writer."""
    rows = [
        {"table": save.id, "expected": save.expected, "state": save.state, "touched": save.touched}
        for save in saves
    ]
    if connection.execute(_ADVANCE, rows).rowcount == len(rows):
        written = [True] * len(rows)
    else:
        connection.rollback()
        written = [connection.execute(_ADVANCE, row).rowcount == 1 for row in rows]
    finished = []
    for save, won in zip(saves, written, strict=True):
        if won and save.listing:
            connection.execute(update(tables).where(tables.c.id == save.id), save.listing._asdict())
        if won and save.finished_deal:
            number, record = save.finished_deal
            finished.append({"table_id": save.id, "number": number, "record": record})
    if finished:
        connection.execute(insert(deals), finished)
    connection.commit()
    return written
