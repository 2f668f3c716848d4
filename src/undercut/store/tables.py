"""Tables: a versioned row each, plus a log of finished deals."""

from collections.abc import Awaitable, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, func, or_, select, update

from undercut.store.batcher import Batcher, padded
from undercut.store.database import Database
from undercut.store.saves import OFFERING, UNSEEN, Listing, Save, write_saves
from undercut.store.schema import deals, nodes, tables
from undercut.store.upserts import upsert

_SEATS = (tables.c.player0, tables.c.player1)
OPEN = ("waiting", "playing")
_AMONG_IDS = tables.c.id.in_(bindparam("ids", expanding=True))
_LOAD = select(tables.c.id, tables.c.version, tables.c.state).where(_AMONG_IDS)
_VERSIONS = select(tables.c.id, tables.c.version).where(_AMONG_IDS)


class Row(NamedTuple):
    """A table as it is stored."""

    version: int
    state: str


class Tables:
    """Loads and saves that arrive together are batched."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._saves = Batcher(self._save_all)
        self._loads = Batcher(self._load_all)

    async def create(self, table_id: str, first: Row, listing: Listing) -> None:
        """Does nothing if the table exists. Raises `RejectedError` if a player doesn't."""
        await self._database.write(lambda db: add_tables(db, [(table_id, first, listing)]))

    def save(self, save: Save) -> Awaitable[bool]:
        """True once durable; False if the table has changed since `save.expected`."""
        return self._saves.ask(save)

    def load(self, table_id: str) -> Awaitable[Row | None]:
        return self._loads.ask(table_id)

    async def finish(self) -> None:
        await self._saves.finish()
        await self._loads.finish()

    async def _save_all(self, saves: list[Save]) -> list[bool]:
        """Group commit: all that queued while one transaction synced share the next."""
        return await self._database.write_alone(lambda db: write_saves(db, saves))

    async def _load_all(self, ids: list[str]) -> list[Row | None]:
        rows = await self._database.read(lambda db: db.execute(_LOAD, _among(ids)).all())
        found = {table_id: Row(version, state) for table_id, version, state in rows}
        return [found.get(table_id) for table_id in ids]

    async def versions(self, ids: Sequence[str]) -> dict[str, int]:
        """For a few hundred at a time."""
        rows = await self._database.read(lambda db: db.execute(_VERSIONS, _among(ids)).all())
        return {row.id: row.version for row in rows}

    async def finished_deals(self, table_id: str) -> Sequence[str]:
        query = select(deals.c.record).where(deals.c.table_id == table_id).order_by(deals.c.number)
        return await self._database.read(lambda db: db.scalars(query).all())

    async def deals_containing(self, text: str, ids: Sequence[str]) -> Sequence[tuple[str, str]]:
        """Those tables' finished deals that have the text in them, each after its table's id."""
        wanted = deals.c.table_id.in_(ids), deals.c.record.contains(text, autoescape=True)
        query = select(deals.c.table_id, deals.c.record).where(*wanted)
        return await self._database.read(lambda db: db.execute(query).all())

    async def open_ids(self, player: str) -> Sequence[str]:
        return await self._ids(_seated(player, OPEN))

    async def offering_ids(self, player: str) -> Sequence[str]:
        """Where a rematch is on offer, by the player or to them."""
        return await self._ids(_seated(player, [OFFERING]))

    async def unseen_ids(self, player: str) -> Sequence[str]:
        """Finished games, among them any whose end the player has yet to see."""
        return await self._ids(_seated(player, [OFFERING, UNSEEN]))

    async def _ids(self, wanted: ColumnElement[bool]) -> Sequence[str]:
        """The last changed first, since versions follow the time."""
        query = select(tables.c.id).where(wanted).order_by(tables.c.version.desc())
        return await self._database.read(lambda db: db.scalars(query).all())

    async def count_open(self, player: str) -> int:
        query = select(func.count()).where(_seated(player, OPEN))
        return await self._database.read(lambda db: db.scalar(query)) or 0

    async def seating(self, player: str) -> Sequence[str]:
        """The ids of all tables, open or not, at which the player has a seat."""
        query = select(tables.c.id).where(or_(*[seat == player for seat in _SEATS]))
        return await self._database.read(lambda db: db.scalars(query).all())

    async def due(self, most: int) -> Sequence[str]:
        """By the database's own latest time, which goes back with it if it is restored."""
        now = select(func.max(nodes.c.beat)).scalar_subquery()
        query = select(tables.c.id).where(tables.c.due <= now).order_by(tables.c.due).limit(most)
        return await self._database.read(lambda db: db.scalars(query).all())

    async def postpone(self, table_id: str, until: float) -> None:
        """For a table that couldn't be seen to, so that it doesn't hold up those behind it."""
        change = update(tables).where(tables.c.id == table_id, tables.c.due < until)
        await self._database.write(lambda db: db.execute(change.values(due=until)))

    async def erase(self, table_id: str, player: str) -> None:
        """Takes a player out of a row that is too damaged to edit, by emptying it."""

        def job(connection: Connection) -> None:
            unseated = {seat.name: func.nullif(seat, player) for seat in _SEATS}
            emptied = {"state": "", "status": "expired", "due": None}
            change = update(tables).values(version=tables.c.version + 1, **emptied, **unseated)
            connection.execute(change.where(tables.c.id == table_id))

        await self._database.write(job)


def add_tables(db: Connection, new: Sequence[tuple[str, Row, Listing]]) -> None:
    rows = [{"id": id, **first._asdict(), **listing._asdict()} for id, first, listing in new]
    db.execute(upsert(db.dialect.name, tables).on_conflict_do_nothing(), rows)


def _among(ids: Sequence[str]) -> dict[str, list[str]]:
    return {"ids": padded(ids)}


def _seated(player: str, statuses: Sequence[str]) -> ColumnElement[bool]:
    return or_(*[(seat == player) & tables.c.status.in_(statuses) for seat in _SEATS])
