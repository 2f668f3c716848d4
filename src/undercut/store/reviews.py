"""Reviews of finished deals. They can always be worked out again."""

from collections.abc import Sequence

from sqlalchemy import Connection, delete, insert, select
from sqlalchemy.exc import IntegrityError

from undercut.store.database import Database
from undercut.store.schema import reviews


class Reviews:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of_table(self, table_id: str, reviewer: str) -> dict[int, str]:
        query = select(reviews.c.number, reviews.c.review).where(
            reviews.c.table_id == table_id, reviews.c.reviewer == reviewer
        )
        rows = await self._database.read(lambda connection: connection.execute(query).all())
        return {row.number: row.review for row in rows}

    async def losses(self, table_id: str, reviewer: str) -> list[tuple[float, float]]:
        query = select(reviews.c.loss0, reviews.c.loss1).where(
            reviews.c.table_id == table_id, reviews.c.reviewer == reviewer
        )
        rows = await self._database.read(lambda connection: connection.execute(query).all())
        return [(row.loss0, row.loss1) for row in rows]

    async def keep(
        self, table_id: str, number: int, reviewer: str, losses: Sequence[float], review: str
    ) -> None:
        row = (table_id, number, reviewer, *losses, review)

        def job(connection: Connection) -> None:
            earlier = (reviews.c.table_id == table_id) & (reviews.c.number == number)
            connection.execute(delete(reviews).where(earlier))
            try:
                connection.execute(insert(reviews).values(row))
            except IntegrityError:
                # Another node has just stored the same review.
                connection.rollback()

        await self._database.write(job)
