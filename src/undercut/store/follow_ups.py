"""Work that a commit left to be done, kept until it has been."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, delete, select, update

from undercut.store.database import Database
from undercut.store.schema import follow_ups
from undercut.store.upserts import upsert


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

    async def due(self, now: float, most: int, but: Collection[str] = ()) -> list[FollowUp]:
        """The longest due first, leaving out some kinds."""
        return await self._find(_due(now).where(follow_ups.c.kind.not_in(but)).limit(most))

    async def next_due(self, now: float, kinds: Collection[str]) -> FollowUp | None:
        found = await self._find(_due(now).where(follow_ups.c.kind.in_(kinds)).limit(1))
        return found[0] if found else None

    async def claim(self, job: FollowUp, until: float) -> bool:
        """Hides a job from sweeps for a while. False if it has been done or claimed since."""
        change = update(follow_ups).where(_is(job), follow_ups.c.due == job.due).values(due=until)
        return await self._database.write(lambda db: db.execute(change).rowcount == 1)

    async def pending(self, kind: str, subjects: Sequence[str]) -> list[FollowUp]:
        is_wanted = (follow_ups.c.kind == kind) & follow_ups.c.subject.in_(subjects)
        return await self._find(select(follow_ups).where(is_wanted))

    async def postpone(self, job: FollowUp, until: float) -> None:
        change = update(follow_ups).where(_is(job)).values(due=until, failures=job.failures + 1)
        await self._database.write(lambda db: db.execute(change))

    async def finish(self, job: FollowUp) -> bool:
        """True for only one caller. Call it last to act at least once, or first for at most."""
        return await self._database.write(lambda db: strike_off(db, job))

    async def add(self, job: FollowUp) -> None:
        await self._database.write(lambda db: add_follow_ups(db, [job]))

    async def _find(self, query: Select[*tuple[object, ...]]) -> list[FollowUp]:
        return await self._database.read(lambda db: list(map(FollowUp._make, db.execute(query))))


def strike_off(connection: Connection, job: FollowUp) -> bool:
    """True for only one caller. What it does in the same transaction takes effect once."""
    return connection.execute(delete(follow_ups).where(_is(job))).rowcount == 1


def add_follow_ups(connection: Connection, jobs: Sequence[FollowUp]) -> None:
    """One that is already stored stays as it is."""
    if jobs:
        statement = upsert(connection.dialect.name, follow_ups).on_conflict_do_nothing()
        connection.execute(statement, [job._asdict() for job in jobs])


def _due(now: float) -> Select[*tuple[object, ...]]:
    return select(follow_ups).where(follow_ups.c.due <= now).order_by(follow_ups.c.due)


def _is(job: FollowUp) -> ColumnElement[bool]:
    return (follow_ups.c.kind == job.kind) & (follow_ups.c.subject == job.subject)
