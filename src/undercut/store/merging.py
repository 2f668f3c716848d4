"""Makes a guest and a player one, keeping all that either had."""

from collections.abc import Callable, Collection

from sqlalchemy import Connection, and_, delete, exists, func, select, update
from sqlalchemy import Table as Relation

from undercut.store import schema
from undercut.store.database import Database
from undercut.store.errors import RejectedError
from undercut.store.follow_ups import FollowUp, add_follow_ups, strike_off
from undercut.store.grades import recount_totals
from undercut.store.players import is_being_joined, is_good_code, stop_waiting, void_codes
from undercut.store.schema import (
    blocks,
    entrants,
    follow_ups,
    players,
    queue,
    ratings,
    reports,
    results,
    solvers,
    tokens,
    tournaments,
)
from undercut.store.tallies import merge_tallies

# Their rows are made again, or name a player in a way of their own.
_NOT_MOVED = (schema.grade_totals, schema.tallies)
_MOVED = [
    relation
    for relation in schema.metadata.sorted_tables
    if "player" in relation.c and relation not in _NOT_MOVED
]


class Merges:
    """The job's subject is the guest, and its details are the player."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def begin(self, job: FollowUp, code: str) -> bool:
        """Uses up the player's transfer code, and makes the guest's devices theirs."""
        guest, player = job.subject, job.details

        def write(db: Connection) -> bool:
            both = select(players.c.id).where(players.c.id.in_([guest, player]))
            db.execute(both.order_by(players.c.id).with_for_update(key_share=True))
            # With no token, they are being deleted or merged already.
            if db.scalar(select(tokens.c.hash).filter_by(owner=guest, expires=None)) is None:
                return False
            if not db.execute(
                delete(tokens).where(is_good_code(code), tokens.c.owner == player)
            ).rowcount:
                return False
            void_codes(db, guest)
            db.execute(update(tokens).filter_by(owner=guest).values(owner=player))
            stop_waiting(db, guest)
            add_follow_ups(db, [job])
            return True

        return await self._database.write(write)

    async def finish(
        self, job: FollowUp, key_of: Callable[[str], str], after: Collection[str]
    ) -> bool:
        """False while a table seats the guest, or their games await follow-ups of those kinds."""
        guest, player = job.subject, job.details
        pending = (
            select(follow_ups.c.subject)
            .join(results, results.c.table_id == follow_ups.c.subject)
            .where(
                follow_ups.c.kind.in_(after),
                (results.c.player0 == guest) | (results.c.player1 == guest),
            )
        )

        def write(db: Connection) -> bool:
            # Nothing can then be added behind us.
            db.execute(select(players.c.id).filter_by(id=guest).with_for_update())
            if is_being_joined(db, guest) or db.scalar(pending):
                return False
            if strike_off(db, job):
                merge_tallies(db, (guest, key_of(guest)), (player, key_of(player)))
                _combine(db, guest, player)
                _move_all(db, guest, player)
                recount_totals(db, player)
                db.execute(delete(players).filter_by(id=guest))
            return True

        try:
            return await self._database.write(write)
        except RejectedError:
            return False


def _combine(db: Connection, guest: str, player: str) -> None:
    """The rows of which a player has only one, where both have it."""
    both = [guest, player]
    banned = select(func.min(players.c.banned)).where(players.c.id.in_(both))
    db.execute(update(players).filter_by(id=player).values(banned=db.scalar(banned)))

    own, games = ratings.c, func.sum(ratings.c.games)
    rating = {
        "value": func.coalesce(
            func.sum(own.value * own.games) / func.nullif(games, 0), func.max(own.value)
        ),
        "games": games,
        **{name: func.min(own[name]) for name in ("deviation", "listed")},
        **{name: func.max(own[name]) for name in ("played", "strikes", "barred_until")},
    }
    solver = {name: func.sum(solvers.c[name]) for name in ("tried", "solved")} | {
        "steps": func.max(solvers.c.steps)
    }
    for relation, columns in ((ratings, rating), (solvers, solver)):
        found = db.execute(select(*columns.values()).where(relation.c.player.in_(both))).one()
        db.execute(
            update(relation).filter_by(player=player).values(dict(zip(columns, found, strict=True)))
        )

    # Nobody has two places in one tournament. The guest's is left as a deleted player's would be.
    entered = select(entrants.c.tournament).filter_by(player=player).correlate(None)
    twice = update(entrants).filter_by(player=guest).where(entrants.c.tournament.in_(entered))
    db.execute(twice.values(player=None))

    # The later pairing is the one that may still be in play.
    paired = select(queue.c.player).where(queue.c.player.in_(both), queue.c.paired.is_not(None))
    if db.scalar(paired.order_by(queue.c.paired.desc())) == guest:
        db.execute(delete(queue).filter_by(player=player))


def _move_all(db: Connection, guest: str, player: str) -> None:
    for relation in _MOVED:
        _move(db, relation, "player", guest, player)
    _move(db, tournaments, "organiser", guest, player)
    for relation, column in ((blocks, "blocked"), (reports, "reported")):
        _move(db, relation, column, guest, player)
        db.execute(delete(relation).filter_by(player=player, **{column: player}))
    for own, other in (("player0", "player1"), ("player1", "player0")):
        theirs = update(results).where(results.c[own] == guest)
        db.execute(theirs.where(results.c[other] == player).values({own: None}))
        db.execute(theirs.values({own: player}))


def _move(db: Connection, relation: Relation, column: str, guest: str, player: str) -> None:
    """Where both have a row, such as a try at one day's deal, the player's stands."""
    kept = relation.alias()
    is_same = [
        kept.c[key.name] == (player if key.name == column else key) for key in relation.primary_key
    ]
    moving = update(relation).where(relation.c[column] == guest).values({column: player})
    db.execute(
        moving.where(~exists().where(and_(*is_same))) if relation.c[column].primary_key else moving
    )
