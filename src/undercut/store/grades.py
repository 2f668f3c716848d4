"""How well each player played each deal, with running totals of their luck."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from sqlalchemy import (
    Connection,
    Insert,
    delete,
    func,
    insert,
    select,
    tuple_,
    update,
)

from undercut.store.blunders import Blunder, add_blunders
from undercut.store.database import Database
from undercut.store.follow_ups import FollowUp, add_follow_ups, strike_off
from undercut.store.schema import grade_totals, graded_games, grades
from undercut.store.tallies import hold_players
from undercut.store.upserts import upsert


class Grade(NamedTuple):
    """One player's part in one deal. Their own moves are those with no hint and no stand-in."""

    table_id: str
    deal: int
    # When its game did.
    ended: float
    # From 0 to 1, how much of a whole deal their own decisions make.
    weight: float
    decisions: int
    given_up: float
    # Turns its losses into those of an ordinary deal.
    scale: float
    # Scored, or below zero for the rival's. None if the deal wasn't played out.
    points: int | None
    rival_gave_up: float
    aided_gave_up: float
    # JSON: what each habit cost.
    slips: str


class Totals(NamedTuple):
    """Sums over the deals that were played out."""

    deals: int = 0
    points: int = 0
    given_up: float = 0.0
    rival_gave_up: float = 0.0
    aided_gave_up: float = 0.0


class Graded(NamedTuple):
    """All that one game adds for one player."""

    grades: Sequence[Grade] = ()
    blunders: Sequence[Blunder] = ()


_GRADE = [grades.c[name] for name in Grade._fields]
_TOTALS = [grade_totals.c[name] for name in Totals._fields]
_ORDER = (grades.c.ended, grades.c.table_id, grades.c.deal)


class Grades:
    """A later grader's grades of a game replace an earlier one's."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, job: FollowUp, grader: int, by_player: Mapping[str, Graded]) -> None:
        """Grades the job's table, once."""

        def write(connection: Connection) -> None:
            if strike_off(connection, job):
                for player in hold_players(connection, list(by_player)):
                    _keep(connection, player, job.subject, grader, by_player[player])

        await self._database.write(write)

    async def latest(self, player: str, most: int, before: Grade | None = None) -> list[Grade]:
        query = select(*_GRADE).where(grades.c.player == player)
        if before:
            query = query.where(tuple_(*_ORDER) < (before.ended, before.table_id, before.deal))
        query = query.order_by(*[column.desc() for column in _ORDER]).limit(most)
        return await self._database.read(lambda db: list(map(Grade._make, db.execute(query))))

    async def totals(self, player: str) -> Totals:
        query = select(*_TOTALS).where(grade_totals.c.player == player)
        return Totals(*await self._database.read(lambda db: db.execute(query).first()) or ())

    async def graded_among(self, player: str, table_ids: Sequence[str], grader: int) -> set[str]:
        query = select(graded_games.c.table_id).where(
            graded_games.c.player == player,
            graded_games.c.table_id.in_(table_ids),
            graded_games.c.grader >= grader,
        )
        return await self._database.read(lambda db: set(db.scalars(query)))

    async def begin_catching_up(self, player: str, grader: int, job: FollowUp) -> bool:
        """Stores the job, but only once for each player and grader."""
        theirs = grade_totals.c.player == player
        query = select(grade_totals.c.caught_up).where(theirs)
        if (await self._database.read(lambda db: db.scalar(query)) or 0) >= grader:
            return False

        def write(connection: Connection) -> bool:
            # An earlier grader's walk may be under way. This one starts again from the top.
            strike_off(connection, job)
            if not hold_players(connection, [player]):
                return False
            _add_to_totals(connection, player, Totals())
            connection.execute(update(grade_totals).where(theirs).values(caught_up=grader))
            add_follow_ups(connection, [job])
            return True

        return await self._database.write(write)

    async def go_on_catching_up(self, job: FollowUp, following: Sequence[FollowUp]) -> None:
        def write(connection: Connection) -> None:
            if strike_off(connection, job):
                add_follow_ups(connection, following)

        await self._database.write(write)


def _keep(connection: Connection, player: str, table_id: str, grader: int, new: Graded) -> None:
    game = {"player": player, "table_id": table_id}
    earlier = connection.scalar(select(graded_games.c.grader).filter_by(**game))
    if earlier is None:
        connection.execute(insert(graded_games), game | {"grader": grader})
        add_blunders(connection, new.blunders)
    elif earlier < grader:
        connection.execute(update(graded_games).filter_by(**game).values(grader=grader))
        old = connection.execute(delete(grades).filter_by(**game).returning(*_GRADE))
        _add_to_totals(connection, player, _summed([Grade(*row) for row in old], sign=-1))
    else:
        return
    if new.grades:
        connection.execute(insert(grades), [game | grade._asdict() for grade in new.grades])
        _add_to_totals(connection, player, _summed(new.grades, sign=1))


def recount_totals(connection: Connection, player: str) -> None:
    """From their grades. Any game that has none is then looked for again."""
    sums = [func.coalesce(func.sum(grades.c[name]), 0) for name in Totals._fields[1:]]
    query = select(func.count(), *sums).where(
        grades.c.player == player, grades.c.points.is_not(None)
    )
    connection.execute(delete(grade_totals).filter_by(player=player))
    _add_to_totals(connection, player, Totals(*connection.execute(query).one()))


def _summed(found: Sequence[Grade], sign: int) -> Totals:
    counted = [
        (1, grade.points, grade.given_up, grade.rival_gave_up, grade.aided_gave_up)
        for grade in found
        if grade.points is not None
    ]
    return Totals(*[sign * sum(column) for column in zip(*counted, strict=True)])


def _add_to_totals(connection: Connection, player: str, more: Totals) -> None:
    row = {"player": player, "caught_up": 0, **more._asdict()}
    connection.execute(_adding(connection.dialect.name), row)


@cache
def _adding(dialect: str) -> Insert:
    statement = upsert(dialect, grade_totals)
    sums = {column.name: column + statement.excluded[column.name] for column in _TOTALS}
    return statement.on_conflict_do_update(index_elements=["player"], set_=sums)
