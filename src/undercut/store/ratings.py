"""Each player's rating, and how each game changed it."""

from collections.abc import Callable
from typing import NamedTuple

from sqlalchemy import Connection, insert, select, update

from undercut.store.database import Database
from undercut.store.follow_ups import FollowUp, strike_off
from undercut.store.players import Player
from undercut.store.results import Result
from undercut.store.schema import players, rating_changes, ratings, results
from undercut.store.tallies import hold_players
from undercut.store.upserts import upsert

# The kind of follow-up that settles a rated game.
RATE_JOB = "rate"


class Rating(NamedTuple):
    """As their last rated game left it."""

    value: float
    deviation: float
    volatility: float
    games: int = 0
    played: float = 0.0
    listed: int = 1
    strikes: int = 0
    barred_until: float = 0.0


class Change(NamedTuple):
    """What one game did to one player's rating."""

    table_id: str
    ended: float
    old: float
    new: float
    deviation: float


RATING = [ratings.c[name] for name in Rating._fields]
_CHANGE = [rating_changes.c[name] for name in Change._fields]


class Ratings:
    """A player has no row until they need one. It then starts as `unrated`."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def of_player(self, player: str) -> Rating | None:
        query = select(*RATING).where(ratings.c.player == player)
        row = await self._database.read(lambda db: db.execute(query).first())
        return Rating(*row) if row else None

    async def settle(
        self, job: FollowUp, unrated: Rating, after: Callable[[Result, int, Rating], Rating]
    ) -> None:
        """Counts the job's table, once. `after` is given its result, a seat, and their rating."""

        def write(db: Connection) -> None:
            if not strike_off(db, job):
                return
            result = Result(*db.execute(select(results).filter_by(table_id=job.subject)).one())
            for player in hold_players(db, result.players):
                old = _locked(db, player, unrated)
                new = after(result, result.players.index(player), old)
                db.execute(update(ratings).filter_by(player=player), new._asdict())
                if new.games > old.games:
                    change = Change(job.subject, result.ended, old.value, new.value, new.deviation)
                    db.execute(insert(rating_changes), {"player": player, **change._asdict()})

        await self._database.write(write)

    async def set_listed(self, player: str, unrated: Rating, is_listed: bool) -> None:
        def write(db: Connection) -> None:
            if hold_players(db, [player]):
                _locked(db, player, unrated)
                db.execute(update(ratings).filter_by(player=player).values(listed=int(is_listed)))

        await self._database.write(write)

    async def change(self, player: str, table_id: str) -> Change | None:
        query = select(*_CHANGE).filter_by(player=player, table_id=table_id)
        row = await self._database.read(lambda db: db.execute(query).first())
        return Change(*row) if row else None

    async def changes(self, player: str, most: int | None) -> list[Change]:
        """The latest first."""
        query = select(*_CHANGE).filter_by(player=player).order_by(rating_changes.c.ended.desc())
        query = query.limit(most)
        return await self._database.read(lambda db: list(map(Change._make, db.execute(query))))

    async def best(self, below: float, since: float, most: int) -> list[tuple[Player, Rating]]:
        """Of those with a deviation below that, who have played since then and may be listed."""
        query = (
            select(players.c.id, players.c.name, *RATING)
            .join_from(ratings, players)
            .where(ratings.c.deviation < below, ratings.c.played >= since)
            .where(ratings.c.listed == 1, players.c.banned.is_(None))
            .order_by(ratings.c.value.desc(), players.c.id)
            .limit(most)
        )
        rows = await self._database.read(lambda db: db.execute(query).all())
        return [(Player(*row[:2]), Rating(*row[2:])) for row in rows]


def _locked(db: Connection, player: str, unrated: Rating) -> Rating:
    adding = upsert(db.dialect.name, ratings).on_conflict_do_nothing()
    db.execute(adding, {"player": player, **unrated._asdict()})
    return Rating(*db.execute(select(*RATING).filter_by(player=player).with_for_update()).one())
