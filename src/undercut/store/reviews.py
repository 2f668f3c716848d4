"""Reviews of finished deals. They can always be worked out again."""

from collections.abc import Sequence

from sqlalchemy import Connection, select

from undercut.store.database import Database
from undercut.store.schema import reviews
from undercut.store.upserts import upsert


class Reviews:
    """One for each deal, by the latest reviewer to have seen it."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def of_table(
        self, table_id: str, reviewer: str, number: int | None = None
    ) -> dict[int, str]:
        """By deal, for one or for all."""
        query = select(reviews.c.number, reviews.c.review).where(
            reviews.c.table_id == table_id, reviews.c.reviewer == reviewer
        )
        if number is not None:
            query = query.where(reviews.c.number == number)
        rows = await self._database.read(lambda connection: connection.execute(query).all())
        return {row.number: row.review for row in rows}

    async def keep(
        self, table_id: str, number: int, reviewer: str, losses: Sequence[float], review: str
    ) -> None:
        latest = {
            "reviewer": reviewer,
            "given_up0": losses[0],
            "given_up1": losses[1],
            "review": review,
        }

        def job(connection: Connection) -> None:
            statement = upsert(connection.dialect.name, reviews)
            added = statement.values(table_id=table_id, number=number, **latest)
            keys = ["table_id", "number"]
            connection.execute(added.on_conflict_do_update(index_elements=keys, set_=latest))

        await self._database.write(job)
