"""What a moderator looks up and changes."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select, update

from undercut.store.complaints import Report
from undercut.store.database import Database
from undercut.store.follow_ups import FollowUp, add_follow_ups, strike_off
from undercut.store.schema import grades, players, rating_changes, ratings, reports, results

_PROFILES = select(
    players.c.id, players.c.name, players.c.banned, ratings.c.value, ratings.c.games
).outerjoin_from(players, ratings)


class Profile(NamedTuple):
    """A player, as a moderator sees them."""

    id: str
    name: str
    banned: float | None
    rating: float | None
    games: int | None


class Accuracy(NamedTuple):
    """A player's own graded decisions in rated games."""

    player: str
    games: int
    decisions: int
    # Points a decision.
    loss: float


class Moderation:
    """Renaming or banning a player closes the reports about them."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def with_id_from(self, start: str, most: int) -> list[Profile]:
        return await self._profiles(players.c.id.startswith(start, autoescape=True), most)

    async def with_name_like(self, part: str, most: int) -> list[Profile]:
        return await self._profiles(players.c.name.icontains(part, autoescape=True), most)

    async def with_ids(self, ids: list[str]) -> list[Profile]:
        return await self._profiles(players.c.id.in_(ids), None)

    async def banned(self) -> list[Profile]:
        return await self._profiles(players.c.banned.is_not(None), None)

    async def reports(self, most: int, with_closed: bool) -> list[Report]:
        """The latest first."""
        query = select(reports).order_by(reports.c.created.desc()).limit(most)
        query = query if with_closed else query.where(reports.c.closed.is_(None))
        return await self._database.read(lambda db: list(map(Report._make, db.execute(query))))

    async def close_reports(self, player: str, today: float) -> int:
        return await self._database.write(lambda db: _close_reports(db, player, today))

    async def set_banned(self, player: str, since: float | None) -> None:
        def write(db: Connection) -> None:
            db.execute(update(players).filter_by(id=player).values(banned=since))
            if since is not None:
                _close_reports(db, player, since)

        await self._database.write(write)

    async def rename(self, job: FollowUp, name: str, today: float) -> None:
        """The job is for the nodes, which change the name at the player's tables."""

        def write(db: Connection) -> None:
            db.execute(update(players).filter_by(id=job.subject).values(name=name))
            _close_reports(db, job.subject, today)
            add_follow_ups(db, [job])

        await self._database.write(write)

    async def finish_renaming(self, job: FollowUp, name: str) -> bool:
        """False if the player has had another name since."""

        def write(db: Connection) -> bool:
            latest = (
                select(players.c.name).filter_by(id=job.subject).with_for_update(key_share=True)
            )
            if db.scalar(latest) not in (name, None):
                return False
            strike_off(db, job)
            for seat in (0, 1):
                theirs = update(results).where(results.c[f"player{seat}"] == job.subject)
                db.execute(theirs.values({f"name{seat}": name}))
            return True

        return await self._database.write(write)

    async def most_accurate(
        self, since: float, fewest: int, below: float, most: int
    ) -> list[Accuracy]:
        """Those with enough decisions since then who lose less than that, the least first."""
        decisions = func.sum(grades.c.decisions)
        loss = func.sum(grades.c.given_up * grades.c.scale) / decisions
        is_same_game = (grades.c.player == rating_changes.c.player) & (
            grades.c.table_id == rating_changes.c.table_id
        )
        query = (
            select(grades.c.player, func.count(grades.c.table_id.distinct()), decisions, loss)
            .join_from(rating_changes, grades, is_same_game)
            .where(rating_changes.c.ended >= since)
            .group_by(grades.c.player)
            .having(decisions >= fewest, loss < below)
            .order_by(loss)
            .limit(most)
        )
        return await self._database.read(lambda db: list(map(Accuracy._make, db.execute(query))))

    async def _profiles(self, wanted: ColumnElement[bool], most: int | None) -> list[Profile]:
        query = _PROFILES.where(wanted).order_by(players.c.created.desc()).limit(most)
        return await self._database.read(lambda db: list(map(Profile._make, db.execute(query))))


def _close_reports(db: Connection, player: str, today: float) -> int:
    still_open = update(reports).filter_by(reported=player, closed=None)
    return db.execute(still_open.values(closed=today)).rowcount
