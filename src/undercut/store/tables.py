"""Tables: a versioned row each, plus a log of finished deals."""

from collections.abc import Awaitable, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, insert, or_, select
from sqlalchemy.exc import IntegrityError

from undercut.store.database import Database
from undercut.store.saves import Listing, Save
from undercut.store.schema import deals, tables

OPEN = ("waiting", "playing")
_IDS_A_QUERY = 1000


class Row(NamedTuple):
    version: int
    state: str


class Tables:
    def __init__(self, database: Database) -> None:
        self._database = database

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
        return self._database.save(save)

    async def load(self, table_id: str) -> Row | None:
        query = select(tables.c.version, tables.c.state).where(tables.c.id == table_id)
        row = await self._database.read(lambda connection: connection.execute(query).first())
        return Row(*row) if row else None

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
        seated = [
            (column == player) & tables.c.status.in_(statuses)
            for column in (tables.c.player0, tables.c.player1)
        ]
        query = (
            select(tables.c.state)
            .where(or_(*seated))
            .order_by(tables.c.touched.desc())
            .limit(limit)
        )
        return await self._database.read(lambda connection: connection.scalars(query).all())
