"""Players' blocks and reports."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, select

from undercut.store.database import Database
from undercut.store.players import Player
from undercut.store.schema import blocks, players, reports
from undercut.store.tallies import hold_players
from undercut.store.upserts import upsert


class Report(NamedTuple):
    """One player's word about their rival at one table."""

    player: str
    table_id: str
    reported: str
    name: str
    reason: str
    created: float
    closed: float | None = None


class Complaints:
    """Each goes when either of its players is deleted."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def block(self, player: str, rival: str, today: float) -> None:
        def write(db: Connection) -> None:
            if len(hold_players(db, [player, rival])) == 2:
                row = {"player": player, "blocked": rival, "created": today}
                db.execute(upsert(db.dialect.name, blocks).on_conflict_do_nothing(), row)

        await self._database.write(write)

    async def unblock(self, player: str, rival: str) -> None:
        removal = delete(blocks).filter_by(player=player, blocked=rival)
        await self._database.write(lambda db: db.execute(removal))

    async def blocked_by(self, player: str) -> list[Player]:
        """The latest first."""
        query = (
            select(players.c.id, players.c.name)
            .join_from(blocks, players, blocks.c.blocked == players.c.id)
            .where(blocks.c.player == player)
            .order_by(blocks.c.created.desc())
        )
        return await self._database.read(lambda db: list(map(Player._make, db.execute(query))))

    async def has_blocked(self, player: str | None, rival: str | None) -> bool:
        query = select(blocks.c.player).filter_by(player=player, blocked=rival)
        return await self._database.read(lambda db: db.scalar(query)) is not None

    async def report(self, report: Report) -> None:
        """A second about the same game changes only the reason."""

        def write(db: Connection) -> None:
            if len(hold_players(db, [report.player, report.reported])) == 2:
                statement = upsert(db.dialect.name, reports).on_conflict_do_update(
                    index_elements=["player", "table_id"], set_={"reason": report.reason}
                )
                db.execute(statement, report._asdict())

        await self._database.write(write)

    async def reports_by(self, player: str) -> list[Report]:
        query = select(reports).filter_by(player=player).order_by(reports.c.created)
        return await self._database.read(lambda db: list(map(Report._make, db.execute(query))))
