"""Each player's running totals, so that no page has to add up their games."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Connection, Insert, case, delete, select, union

from undercut.store.database import Database
from undercut.store.follow_ups import FollowUp, strike_off
from undercut.store.results import Result
from undercut.store.schema import players, results, tallies
from undercut.store.upserts import upsert

_EVERYONE = ""


class Tally(NamedTuple):
    """Games won, lost and tied, deals played, and how deals were won."""

    won: int = 0
    lost: int = 0
    deals: int = 0
    gins: int = 0
    knocks: int = 0
    undercuts: int = 0
    # Last, since a follow-up from before there were ties lacks it.
    tied: int = 0

    @property
    def games(self) -> int:
        return self.won + self.lost + self.tied


_COUNTS = [tallies.c[name] for name in Tally._fields]


class Tallies:
    """A rival is an opaque key here. Their name is in the result of the last game against them."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, job: FollowUp, by_seat: Sequence[tuple[str, Tally]]) -> None:
        """Counts the job's table, once. Each seat has its rival's key, and what to add."""

        def write(connection: Connection) -> None:
            if not strike_off(connection, job):
                return
            found = connection.execute(select(results).where(results.c.table_id == job.subject))
            result = Result(*found.one())
            last = {"last_table": result.table_id, "last_ended": result.ended}
            rows = []
            for player in hold_players(connection, result.players):
                rival, tally = by_seat[result.players.index(player)]
                counted = {"player": player, **last, **tally._asdict()}
                rows += [counted | {"rival": key} for key in (_EVERYONE, rival)]
            if rows:
                connection.execute(_adding(connection.dialect.name), rows)

        await self._database.write(write)

    async def total(self, player: str, rival: str = _EVERYONE) -> Tally:
        query = select(*_COUNTS).where(tallies.c.player == player, tallies.c.rival == rival)
        return Tally(*await self._database.read(lambda db: db.execute(query).first()) or ())

    async def by_rival(self, player: str, most: int) -> list[tuple[Result, Tally]]:
        """The rivals last played, each with that game."""
        query = (
            select(results, *_COUNTS)
            .join_from(tallies, results, tallies.c.last_table == results.c.table_id)
            .where(tallies.c.player == player, tallies.c.rival != _EVERYONE)
            .order_by(tallies.c.last_ended.desc())
            .limit(most)
        )
        rows, split = await self._database.read(lambda db: db.execute(query).all()), len(results.c)
        return [(Result(*row[:split]), Tally(*row[split:])) for row in rows]


def hold_players(connection: Connection, ids: Sequence[str | None]) -> Sequence[str]:
    """Those who still exist. The lock holds off a deletion, which would miss rows added behind."""
    existing = select(players.c.id).where(players.c.id.in_(ids)).order_by(players.c.id)
    return connection.scalars(existing.with_for_update(read=True, key_share=True)).all()


def merge_tallies(connection: Connection, guest: tuple[str, str], player: tuple[str, str]) -> None:
    """Each is an id, and the key that rivals know it by. Call it while results name the guest."""
    (old_id, old_key), (new_id, new_key) = guest, player
    seats = (results.c.player0, results.c.player1)
    rivals = union(*[select(seats[1 - seat]).where(seats[seat] == old_id) for seat in (0, 1)])
    theirs = delete(tallies).where(
        tallies.c.player.in_(rivals), tallies.c.player != new_id, tallies.c.rival == old_key
    )
    moved = [
        row._asdict() | {"rival": new_key} for row in connection.execute(theirs.returning(tallies))
    ]
    own = connection.execute(delete(tallies).filter_by(player=old_id).returning(tallies))
    by_rival: dict[str, dict[str, Any]] = {
        row.rival: row._asdict() | {"player": new_id} for row in own
    }
    # A game between the two stays the player's alone.
    if between := by_rival.pop(new_key, None):
        for name in Tally._fields:
            by_rival[_EVERYONE][name] -= between[name]
    if rows := [*moved, *by_rival.values()]:
        connection.execute(_adding(connection.dialect.name), rows)


@cache
def _adding(dialect: str) -> Insert:
    """Built once: its parts hold each other, and would pile up until a full collection."""
    statement = upsert(dialect, tallies)
    new = statement.excluded
    is_later = new.last_ended >= tallies.c.last_ended
    changes = {column.name: column + new[column.name] for column in _COUNTS} | {
        name: case((is_later, new[name]), else_=tallies.c[name])
        for name in ("last_table", "last_ended")
    }
    return statement.on_conflict_do_update(index_elements=["player", "rival"], set_=changes)
