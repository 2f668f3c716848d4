"""Sets of decks that several people play, and each one's table."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    func,
    select,
    update,
)

from undercut.store.database import Database
from undercut.store.schema import contests, entries, results
from undercut.store.upserts import upsert

Kind = Literal["daily", "challenge"]

_WITH_RESULTS = entries.join(results, entries.c.table_id == results.c.table_id)


class Contest(NamedTuple):
    """A day's decks, or a challenge's. Its `setup` never changes."""

    kind: Kind
    id: str
    setup: str
    # The table whose cards a challenge has.
    source: str | None = None
    # How the expert played a day's decks, once someone has asked.
    expert: str | None = None


class Entry(NamedTuple):
    """A player's one try."""

    kind: Kind
    contest: str
    player: str
    table_id: str
    entered: float
    # What a day is ranked by, once the game is graded. `margin` is the lead in points.
    given_up: float | None = None
    margin: int | None = None


class Contests:
    """Whichever node adds a contest or an entry first decides it for all."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def find(self, kind: Kind, contest_id: str) -> Contest | None:
        query = select(contests).where(_is(kind, contest_id))
        row = await self._database.read(lambda db: db.execute(query).first())
        return Contest(*row) if row else None

    async def add(self, contest: Contest) -> Contest:
        """Gives the one that is stored, which may be an earlier one with that id or source."""
        source = contest.source
        is_same = contests.c.source == source if source else _is(contest.kind, contest.id)

        def job(db: Connection) -> Contest:
            statement = upsert(db.dialect.name, contests).on_conflict_do_nothing()
            db.execute(statement, contest._asdict())
            return Contest(*db.execute(select(contests).where(is_same)).one())

        return await self._database.write(job)

    async def keep_expert(self, contest: Contest, expert: str) -> None:
        change = update(contests).where(_is(contest.kind, contest.id)).values(expert=expert)
        await self._database.write(lambda db: db.execute(change))

    async def entry(self, kind: Kind, contest_id: str, player: str) -> Entry | None:
        query = select(entries).where(_at(kind, contest_id), entries.c.player == player)
        row = await self._database.read(lambda db: db.execute(query).first())
        return Entry(*row) if row else None

    async def enter(self, entry: Entry, instead_of: str | None = None) -> Entry:
        """Gives the player's stored entry. Only one at the table `instead_of` is replaced.

        Raises `RejectedError` if the player doesn't exist.
        """
        theirs = _at(entry.kind, entry.contest) & (entries.c.player == entry.player)

        def job(db: Connection) -> Entry:
            db.execute(upsert(db.dialect.name, entries).on_conflict_do_nothing(), entry._asdict())
            if instead_of:
                spent = update(entries).where(theirs, entries.c.table_id == instead_of)
                db.execute(spent.values(table_id=entry.table_id))
            return Entry(*db.execute(select(entries).where(theirs)).one())

        return await self._database.write(job)

    async def grade(self, day: str, table_id: str, given_up: float, margin: int) -> None:
        """The first grade stands, so that a new grader moves nobody's rank."""
        ungraded = (entries.c.table_id == table_id) & entries.c.given_up.is_(None)
        change = update(entries).where(_at("daily", day), ungraded)
        await self._database.write(
            lambda db: db.execute(change.values(given_up=given_up, margin=margin))
        )

    async def of_player(self, player: str, kind: Kind, most: int | None = None) -> list[Entry]:
        """The latest first."""
        return await self._latest((entries.c.player == player) & (entries.c.kind == kind), most)

    async def at(self, contest: Contest, most: int) -> list[Entry]:
        """The latest first."""
        return await self._latest(_at(contest.kind, contest.id), most)

    async def day_endings(self, player: str) -> dict[str, str]:
        """By day, the reason why their game ended."""
        query = select(entries.c.contest, results.c.reason).select_from(_WITH_RESULTS)
        query = query.where(entries.c.player == player, entries.c.kind == "daily")
        rows = await self._database.read(lambda db: db.execute(query).all())
        return {row.contest: row.reason for row in rows}

    async def count_finished(self, day: str) -> int:
        query = select(func.count()).select_from(_WITH_RESULTS)
        query = query.where(_at("daily", day), results.c.reason == "score")
        return await self._database.read(lambda db: db.scalar(query)) or 0

    async def count_ahead(self, day: str, given_up: float, margin: int) -> int:
        is_level = entries.c.given_up == given_up
        is_ahead = (entries.c.given_up < given_up) | (is_level & (entries.c.margin > margin))
        query = select(func.count()).where(_at("daily", day), is_ahead)
        return await self._database.read(lambda db: db.scalar(query)) or 0

    async def count_from(self, day: str, floors: Sequence[float]) -> Sequence[int]:
        """For each floor, how many gave up that much or more."""
        counts = [func.count().filter(entries.c.given_up >= floor) for floor in floors]
        query = select(*counts).where(_at("daily", day))
        return await self._database.read(lambda db: tuple(db.execute(query).one()))

    async def _latest(self, wanted: ColumnElement[bool], most: int | None) -> list[Entry]:
        query = select(entries).where(wanted).order_by(entries.c.entered.desc()).limit(most)
        return await self._database.read(lambda db: list(map(Entry._make, db.execute(query))))


def _is(kind: Kind, contest_id: str) -> ColumnElement[bool]:
    return (contests.c.kind == kind) & (contests.c.id == contest_id)


def _at(kind: Kind, contest_id: str) -> ColumnElement[bool]:
    return (entries.c.kind == kind) & (entries.c.contest == contest_id)
