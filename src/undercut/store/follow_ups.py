"""Work that a commit left to be done, kept until it has been."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, delete, select, update

from undercut.store.database import Database
from undercut.store.schema import follow_ups


class FollowUp(NamedTuple):
    """One job. Its kind and its subject, a table's or a player's id, identify it."""

    kind: str
    subject: str
    details: str
    # When any node may take it on.
    due: float
    failures: int = 0


class FollowUps:
    """Rows are added by the commits that cause them."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def due(self, now: float, most: int) -> list[FollowUp]:
        query = select(follow_ups).where(follow_ups.c.due <= now).order_by(follow_ups.c.due)
        return await self._find(query.limit(most))

    async def pending(self, kind: str, subjects: Sequence[str]) -> list[FollowUp]:
        is_wanted = (follow_ups.c.kind == kind) & follow_ups.c.subject.in_(subjects)
        return await self._find(select(follow_ups).where(is_wanted))

    async def postpone(self, job: FollowUp, until: float) -> None:
        change = update(follow_ups).where(_is(job)).values(due=until, failures=job.failures + 1)
        await self._database.write(lambda db: db.execute(change))

    async def finish(self, job: FollowUp) -> None:
        """For a job that does no harm if it is done twice."""
        await self._database.write(lambda db: strike_off(db, job))

    async def _find(self, query: Select[*tuple[object, ...]]) -> list[FollowUp]:
        return await self._database.read(lambda db: list(map(FollowUp._make, db.execute(query))))


def strike_off(connection: Connection, job: FollowUp) -> bool:
    """True for only one caller. What it does in the same transaction takes effect once."""
    return connection.execute(delete(follow_ups).where(_is(job))).rowcount == 1


def _is(job: FollowUp) -> ColumnElement[bool]:
    return (follow_ups.c.kind == job.kind) & (follow_ups.c.subject == job.subject)
