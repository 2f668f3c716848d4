"""Who is waiting for a rival. One node at a time changes it, pairings and their tables at once."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from sqlalchemy import Connection, Double, Insert, bindparam, delete, exists, func, select, update

from undercut.store.database import Database
from undercut.store.players import Player
from undercut.store.postgresql import try_queue_lock
from undercut.store.ratings import RATE_JOB, RATING, Rating
from undercut.store.saves import Listing
from undercut.store.schema import NOT_WAITING, blocks, follow_ups, players, queue, ratings, tables
from undercut.store.tables import OPEN, Row, add_tables
from undercut.store.tallies import hold_players
from undercut.store.upserts import upsert

# Whoever asks again within this many seconds keeps their place.
KEEPS_PLACE = 15.0
_MOST_CONSIDERED = 2000

_NOW = bindparam("now", type_=Double)
_PLACES = (
    select(players.c.id, players.c.banned, ratings.c.barred_until, tables.c.status, queue)
    .select_from(players.outerjoin(queue, queue.c.player == players.c.id).outerjoin(ratings))
    .outerjoin(tables, tables.c.id == queue.c.table_id)
    .where(players.c.id.in_(bindparam("ids", expanding=True)))
)
# Until their last game is settled, a player's rating and any wait aren't known.
_IS_UNSETTLED = exists().where(
    follow_ups.c.kind == RATE_JOB, follow_ups.c.subject == queue.c.table_id
)
_WAITING = (
    select(players.c.id, players.c.name, queue.c.joined, queue.c.rival, *RATING)
    .select_from(queue.join(players, queue.c.player == players.c.id).outerjoin(ratings))
    .where(queue.c.until > _NOW, players.c.banned.is_(None), ~_IS_UNSETTLED)
    .where(func.coalesce(ratings.c.barred_until, 0) <= _NOW)
)
_LONGEST_WAITING = _WAITING.order_by(queue.c.joined).limit(_MOST_CONSIDERED)
_BLOCKS = select(blocks.c.player, blocks.c.blocked).where(
    blocks.c.player.in_(select(queue.c.player).where(queue.c.until > _NOW)),
    blocks.c.blocked.in_(select(queue.c.player).where(queue.c.until > _NOW)),
)
_CHANGE = update(queue).where(queue.c.player == bindparam("whose"))


class Waiting(NamedTuple):
    """A player who could be paired now."""

    player: Player
    joined: float
    last_rival: str | None
    rating: Rating | None


class Pairing(NamedTuple):
    """A new table. Its listing names the two players."""

    table_id: str
    row: Row
    listing: Listing


class Place(NamedTuple):
    """Where a player stands."""

    # An unfinished game that the queue gave them.
    table_id: str | None = None
    is_banned: bool = False
    # Seconds until they can be paired.
    barred_for: float = 0.0
    others_waiting: int = 0


# Given those who are waiting, and who has blocked whom.
Matcher = Callable[[list[Waiting], set[tuple[str, str]]], list[Pairing]]


class Queue:
    """Nothing here runs unless someone asks."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def round(
        self, asks: Mapping[str, float | None], clock: Callable[[], float], match: Matcher
    ) -> dict[str, Place] | None:
        """Each who asks is there for so many seconds, or leaves. None if another node is at it."""

        def write(db: Connection) -> dict[str, Place] | None:
            if not (self._database.is_sqlite or try_queue_lock(db)):
                return None
            now = clock()
            places = _hear(db, asks, now)
            left, paired = _pair(db, now, match)
            return {
                player: place._replace(
                    table_id=paired.get(player, place.table_id),
                    others_waiting=len(left) - (player in left),
                )
                for player, place in places.items()
            }

        return await self._database.write(write)

    async def count_waiting(self, now: float) -> int:
        query = select(func.count()).select_from(_WAITING.subquery())
        return await self._database.read(lambda db: db.scalar(query, {"now": now})) or 0

    async def tables_in_play(self, since: float, most: int) -> Sequence[str]:
        """Of those paired since then, the last changed first. None has a banned player."""
        has_banned = exists().where(
            players.c.id.in_([tables.c.player0, tables.c.player1]), players.c.banned.is_not(None)
        )
        query = (
            select(tables.c.id)
            .join_from(queue, tables, tables.c.id == queue.c.table_id)
            .where(queue.c.paired > since, queue.c.player == tables.c.player0)
            .where(tables.c.status == "playing", ~has_banned)
            .order_by(tables.c.version.desc())
            .limit(most)
        )
        return await self._database.read(lambda db: db.scalars(query).all())

    async def forget_before(self, moment: float) -> None:
        def write(db: Connection) -> None:
            if self._database.is_sqlite or try_queue_lock(db):
                db.execute(delete(queue).where(queue.c.heard < moment))

        await self._database.write(write)


def _hear(db: Connection, asks: Mapping[str, float | None], now: float) -> dict[str, Place]:
    places, changes = {}, []
    for row in db.execute(_PLACES, {"ids": hold_players(db, list(asks))}).all():
        if row.status in OPEN:
            places[row.id] = Place(row.table_id)
            continue
        barred_for = max(0.0, (row.barred_until or 0) - now)
        places[row.id], stay = Place(None, row.banned is not None, barred_for), asks[row.id]
        keeps_place = row.until not in (None, NOT_WAITING) and row.heard > now - KEEPS_PLACE
        until = NOT_WAITING if stay is None else now + stay
        joined = row.joined if keeps_place else now
        changes.append({"player": row.id, "joined": joined, "heard": now, "until": until})
    if changes:
        db.execute(_hearing(db.dialect.name), changes)
    return places


def _pair(db: Connection, now: float, match: Matcher) -> tuple[set[str], dict[str, str]]:
    """Those left waiting, and the others' tables."""
    waiting = [
        Waiting(
            Player(*row[:2]), row.joined, row.rival, None if row.value is None else Rating(*row[4:])
        )
        for row in db.execute(_LONGEST_WAITING, {"now": now})
    ]
    changes = []
    if len(waiting) > 1:
        existing = set(hold_players(db, [each.player.id for each in waiting]))
        blocked = {(row.player, row.blocked) for row in db.execute(_BLOCKS, {"now": now})}
        pairings = match([each for each in waiting if each.player.id in existing], blocked)
        changes = [
            {
                "whose": own,
                "rival": rival,
                "table_id": table_id,
                "paired": now,
                "until": NOT_WAITING,
            }
            for table_id, _, (_, first, second, _) in pairings
            for own, rival in ((first, second), (second, first))
        ]
        if pairings:
            add_tables(db, pairings)
            db.execute(_CHANGE, changes)
    paired = {str(change["whose"]): str(change["table_id"]) for change in changes}
    return {each.player.id for each in waiting} - paired.keys(), paired


@cache
def _hearing(dialect: str) -> Insert:
    statement = upsert(dialect, queue)
    changes = {name: statement.excluded[name] for name in ("joined", "heard", "until")}
    return statement.on_conflict_do_update(index_elements=["player"], set_=changes)
