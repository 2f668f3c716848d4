"""Tournaments. Like a table, each changes only by a commit that finds its version unchanged."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import (
    Connection,
    Text,
    bindparam,
    delete,
    exists,
    func,
    insert,
    select,
    union,
    update,
)

from undercut.store.database import Database
from undercut.store.follow_ups import FollowUp, add_follow_ups
from undercut.store.saves import Listing
from undercut.store.schema import entrants, grades, pairings, players, results, tables, tournaments
from undercut.store.tables import Row, add_tables
from undercut.store.tallies import hold_players
from undercut.store.upserts import upsert

_ID = bindparam("id", type_=Text)
_HEAD = select(tournaments).where(tournaments.c.id == _ID)
_ENTRANTS = (
    select(*entrants.c[1:], func.coalesce(players.c.name, ""))
    .outerjoin_from(entrants, players)
    .where(entrants.c.tournament == _ID)
    .order_by(entrants.c.number)
)
_ITS_RESULT = results.c.table_id == pairings.c.table_id
_PAIRINGS = (
    select(*pairings.c[1:], tables.c.status, *results.c["reason", "winner", "score0", "score1"])
    .outerjoin_from(pairings, results, _ITS_RESULT)
    .outerjoin(tables, tables.c.id == pairings.c.table_id)
    .where(pairings.c.tournament == _ID)
    .order_by(pairings.c.round, pairings.c.first)
)


class Head(NamedTuple):
    """A tournament's own row."""

    id: str
    version: int
    organiser: str | None
    status: str
    created: float
    state: str


class Entrant(NamedTuple):
    """A person or a bot. One who is neither has deleted themselves."""

    number: int
    player: str | None
    level: str | None
    # "in", "withdrawn", "absent" or "removed".
    status: str = "in"
    since: int = 0
    # Read from the player, and never stored here.
    name: str = ""


class Pairing(NamedTuple):
    """Two entrants' game, or one entrant's round without a game."""

    round: int
    first: int
    second: int | None = None
    table_id: str | None = None
    # With no game: "bye", "walkover" or "rest". From the organiser: "first", "second" or "tie".
    ruling: str | None = None
    covered0: int = 0
    covered1: int = 0
    # The rest is read from the table and its result, and never stored here.
    status: str | None = None
    reason: str | None = None
    winner: int | None = None
    score0: int | None = None
    score1: int | None = None


class Stored(NamedTuple):
    """All of one tournament."""

    head: Head
    entrants: tuple[Entrant, ...]
    pairings: tuple[Pairing, ...]


class Change(NamedTuple):
    """One commit. `head` has the version that it follows, and the rows are new or changed ones."""

    head: Head
    entrants: Sequence[Entrant] = ()
    pairings: Sequence[Pairing] = ()
    tables: Sequence[tuple[str, Row, Listing]] = ()
    jobs: Sequence[FollowUp] = ()
    # The numbers of entrants who go without a trace, never having been paired.
    dropped: Sequence[int] = ()


class Play(NamedTuple):
    """How well an entrant played, in all their graded games."""

    given_up: float
    deals: float


class Tournaments:
    """A write raises `RejectedError` if it names a player who has since gone."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def create(self, head: Head) -> None:
        await self._database.write(lambda db: db.execute(insert(tournaments), head._asdict()))

    async def load(self, tournament: str) -> Stored | None:
        def read(db: Connection) -> Stored | None:
            given = {"id": tournament}
            head = db.execute(_HEAD, given).first()
            while head:
                people = tuple(map(Entrant._make, db.execute(_ENTRANTS, given)))
                games = tuple(map(Pairing._make, db.execute(_PAIRINGS, given)))
                # Each statement sees a moment of its own, and these must agree.
                before, head = head, db.execute(_HEAD, given).first()
                if head == before:
                    return Stored(Head(*before), people, games)
            return None

        return await self._database.read(read)

    async def has_game_in_play(self, tournament: str, round: int) -> bool:
        query = select(pairings.c.first).filter_by(tournament=tournament, round=round, ruling=None)
        query = query.where(~exists().where(_ITS_RESULT)).limit(1)
        return await self._database.read(lambda db: db.scalar(query)) is not None

    async def note_stand_ins(self, tournament: str, table_id: str, turns: Sequence[int]) -> None:
        change = update(pairings).filter_by(tournament=tournament, table_id=table_id)
        change = change.values(covered0=turns[0], covered1=turns[1])
        await self._database.write(lambda db: db.execute(change))

    async def commit(self, change: Change) -> bool:
        """False if the tournament has changed since."""
        head = change.head
        moving = update(tournaments).filter_by(id=head.id, version=head.version)
        moving = moving.values(version=head.version + 1, status=head.status, state=head.state)
        seated = [player for *_, listing in change.tables for player in listing[1:3]]

        def write(db: Connection) -> bool:
            # Players first, as a deletion or a merge takes them.
            hold_players(db, [*seated, *(each.player for each in change.entrants)])
            if not db.execute(moving).rowcount:
                return False
            _write_rows(db, change)
            return True

        return await self._database.write(write)

    async def delete(self, head: Head) -> bool:
        """For one that hasn't started. False if it has changed since."""

        def write(db: Connection) -> bool:
            removal = delete(tournaments).filter_by(id=head.id, version=head.version)
            if not db.execute(removal).rowcount:
                return False
            db.execute(delete(entrants).filter_by(tournament=head.id))
            return True

        return await self._database.write(write)

    async def of_player(self, player: str, most: int | None, *, finished: bool) -> list[Head]:
        """Those that they organise or have entered, the latest first."""
        theirs = union(
            select(tournaments.c.id).filter_by(organiser=player),
            select(entrants.c.tournament).where(
                entrants.c.player == player, entrants.c.status != "removed"
            ),
        )
        is_finished = tournaments.c.status == "finished"
        query = select(tournaments).where(
            tournaments.c.id.in_(theirs), is_finished if finished else ~is_finished
        )
        query = query.order_by(tournaments.c.created.desc()).limit(most)
        return await self._database.read(lambda db: list(map(Head._make, db.execute(query))))

    async def play_by_player(self, tournament: str) -> dict[str, Play]:
        own_games = select(pairings.c.table_id).filter_by(tournament=tournament)
        query = (
            select(
                grades.c.player,
                func.sum(grades.c.given_up * grades.c.scale),
                func.sum(grades.c.weight),
            )
            .where(grades.c.player.in_(select(entrants.c.player).filter_by(tournament=tournament)))
            .where(grades.c.table_id.in_(own_games))
            .group_by(grades.c.player)
        )
        rows = await self._database.read(lambda db: db.execute(query).all())
        return {player: Play(given_up, deals) for player, given_up, deals in rows}


def _write_rows(db: Connection, change: Change) -> None:
    tournament = change.head.id
    if change.dropped:
        leaving = delete(entrants).filter_by(tournament=tournament)
        db.execute(leaving.where(entrants.c.number.in_(change.dropped)))
    for relation, rows, changeable in (
        (entrants, change.entrants, ("player", "status", "since")),
        (pairings, change.pairings, ("ruling",)),
    ):
        if rows:
            adding = upsert(db.dialect.name, relation)
            changes = {name: adding.excluded[name] for name in changeable}
            db.execute(
                adding.on_conflict_do_update(index_elements=relation.primary_key, set_=changes),
                [dict(zip(relation.c.keys(), (tournament, *row), strict=False)) for row in rows],
            )
    if change.tables:
        add_tables(db, change.tables)
    add_follow_ups(db, change.jobs)
