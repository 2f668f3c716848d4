"""Tables: a versioned row each, plus a log of finished deals."""

from collections.abc import Awaitable, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, func, insert, or_, select
from sqlalchemy.exc import IntegrityError

from undercut.store.batcher import Batcher
from undercut.store.database import Database
from undercut.store.saves import Listing, Save, write_saves
from undercut.store.schema import deals, tables

OPEN = ("waiting", "playing")
_IDS_A_QUERY = 1000
_LOAD = select(tables.c.id, tables.c.version, tables.c.state).where(
    tables.c.id.in_(bindparam("ids", expanding=True))
)


class Row(NamedTuple):
    version: int
    state: str


class Tables:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._saves = Batcher(self._save_all)
        self._loads = Batcher(self._load_all)

    async def create(self, table_id: str, state: str, listing: Listing, now: float) -> None:
        """Does nothing if the table exists."""
        row = {"id": table_id, "version": 0, "state": state, "touched": now, **listing._asdict()}

        def job(connection: Connection) -> None:
            try:
                connection.execute(insert(tables), row)
            except IntegrityError:
                connection.rollback()

        await self._database.write(job)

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
        return await self._database.write(lambda connection: write_saves(connection, saves))

    async def _load_all(self, ids: list[str]) -> list[Row | None]:
        rows = await self._database.read(lambda db: db.execute(_LOAD, {"ids": ids}).all())
        found = {table_id: Row(version, state) for table_id, version, state in rows}
        return [found.get(table_id) for table_id in ids]

    async def versions(self, ids: Sequence[str]) -> dict[str, int]:
        def job(connection: Connection) -> dict[str, int]:
            found: dict[str, int] = {}
            for start in range(0, len(ids), _IDS_A_QUERY):
                among = tables.c.id.in_(ids[start : start + _IDS_A_QUERY])
                rows = connection.execute(select(tables.c.id, tables.c.version).where(among))
                found.update((table_id, version) for table_id, version in rows.all())
            return found

        return await self._database.read(job)

    async def finished_deals(self, table_id: str) -> Sequence[str]:
        query = select(deals.c.record).where(deals.c.table_id == table_id).order_by(deals.c.number)
        return await self._database.read(lambda connection: connection.scalars(query).all())

    async def of_player(
        self, player: str, statuses: Sequence[str], limit: int | None = None
    ) -> Sequence[str]:
        """Their tables' states, the last played first."""
        query = (
            select(tables.c.state)
            .where(_seating(player, statuses))
            .order_by(tables.c.touched.desc())
            .limit(limit)
        )
        return await self._database.read(lambda connection: connection.scalars(query).all())

    async def count_open(self, player: str) -> int:
        query = select(func.count()).where(_seating(player, OPEN))
        return await self._database.read(lambda connection: connection.scalar(query)) or 0

    async def untouched_since(self, status: str, time: float) -> list[tuple[str, int]]:
        """Ids and versions."""
        is_stale = (tables.c.status == status) & (tables.c.touched < time)
        query = select(tables.c.id, tables.c.version).where(is_stale)
        rows = await self._database.read(lambda connection: connection.execute(query).all())
        return [(row.id, row.version) for row in rows]


def _seating(player: str, statuses: Sequence[str]) -> ColumnElement[bool]:
    seats = (tables.c.player0, tables.c.player1)
    return or_(*[(seat == player) & tables.c.status.in_(statuses) for seat in seats])
