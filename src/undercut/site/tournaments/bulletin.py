"""What there is to read of tournaments. A room full of phones shares each trip to the store."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

from undercut.cluster.node import Node
from undercut.site.coach.grader import GRADE_JOB
from undercut.site.play.stored import load_readable
from undercut.site.tournaments.standings import BestPlay, best_play, standings_of
from undercut.site.tournaments.tournament import Tournament, load
from undercut.store.batcher import Batcher
from undercut.store.players import Player
from undercut.store.tables import Tables
from undercut.store.tournaments import Head, Tournaments
from undercut.table.refusal import RefusedError

MOST_LISTED = 20
_MOST_NAMED = 4
_READ_EVERY, _LAG = 0.2, 1.0
# A busy node grades only what someone is waiting for.
_GRADED_AT_ONCE = 5


class Grading(NamedTuple):
    """The best play so far."""

    lines: tuple[BestPlay, ...]
    games_left: int


class Waits(NamedTuple):
    """What a tournament is waiting for, besides its games."""

    # Seconds left of a pause that has begun.
    paused_for: float | None
    # The numbers of those who have yet to come to their tables, once they are few.
    missing: list[int]


class Bulletin:
    """Whoever has a tournament's id may read it."""

    def __init__(self, tournaments: Tournaments, tables: Tables, node: Node) -> None:
        self._tables = tables
        self._tournaments = tournaments
        self._follow_ups = node.follow_ups
        self._clock = node.clock
        self._recent: dict[str, tuple[float, Tournament]] = {}
        self._loads = Batcher(self._load_all, _READ_EVERY)
        self._gradings = Batcher(self._grade_all, _READ_EVERY)

    async def find(self, tournament_id: str, *, can_lag: bool = False) -> Tournament:
        """For a page that keeps asking, a copy that is a second old will do."""
        read_at, known = self._recent.get(tournament_id, (0.0, None))
        if can_lag and known and self._clock.elapsed() < read_at + _LAG:
            return known
        return await self._loads.ask(tournament_id)

    async def of_player(
        self, player: Player, *, finished: bool = False, can_lag: bool = False
    ) -> list[Tournament]:
        """The latest few that they organise or have entered."""
        heads = await self._tournaments.of_player(player.id, MOST_LISTED, finished=finished)
        found = await self._readable(heads, can_lag)
        # Only results may lag. They may have joined a moment ago, through another node.
        versions = {head.id: head.version for head in heads}
        is_behind = any(each.head.version < versions[each.id] for each in found)
        return await self._readable(heads) if is_behind else found

    async def grading(self, tournament: Tournament) -> Grading | None:
        """None until it has finished."""
        return await self._gradings.ask(tournament) if tournament.status == "finished" else None

    async def waits(self, tournament: Tournament) -> Waits:
        until = tournament.state.resumes_at
        paused_for = None if until is None else max(0.0, until - self._clock.now())
        games = {g.table_id: g for g in tournament.in_play if g.table_id and g.status == "waiting"}
        tables = await load_readable(self._tables, games if len(games) <= _MOST_NAMED else ())
        missing = [
            number
            for table in tables
            for seat, number in zip(table.seats, games[table.id][1:3], strict=True)
            if seat.unseen and number
        ]
        return Waits(paused_for, missing)

    async def exported(self, player: Player) -> list[dict[str, object]]:
        heads = [
            head
            for finished in (False, True)
            for head in await self._tournaments.of_player(player.id, None, finished=finished)
        ]
        return [_exported(each, player) for each in await self._readable(heads)]

    async def _readable(self, heads: list[Head], can_lag: bool = False) -> list[Tournament]:
        async def find(head: Head) -> Tournament | None:
            with suppress(RefusedError):
                return await self.find(head.id, can_lag=can_lag)
            return None

        return [each for each in await asyncio.gather(*map(find, heads)) if each]

    async def _load_all(self, ids: list[str]) -> list[Tournament]:
        now = self._clock.elapsed()
        found = {each: await load(self._tournaments, each) for each in set(ids)}
        self._recent = {key: kept for key, kept in self._recent.items() if now < kept[0] + _LAG}
        self._recent |= {key: (now, tournament) for key, tournament in found.items()}
        return [found[each] for each in ids]

    async def _grade_all(self, asked: list[Tournament]) -> list[Grading]:
        distinct = {each.id: each for each in asked}
        found = {key: await self._grading(each) for key, each in distinct.items()}
        return [found[each.id] for each in asked]

    async def _grading(self, tournament: Tournament) -> Grading:
        tables = [game.table_id for game in tournament.pairings if game.table_id]
        left = [job.subject for job in await self._follow_ups.pending(GRADE_JOB, tables)]
        if left:
            await self._follow_ups.hasten(GRADE_JOB, left, seconds=0, most=_GRADED_AT_ONCE)
        by_player = await self._tournaments.play_by_player(tournament.id)
        return Grading(tuple(best_play(tournament, by_player)), len(left))


def _exported(tournament: Tournament, player: Player) -> dict[str, object]:
    entrant = tournament.entrant_of(player.id)
    line = next((each for each in standings_of(tournament) if each.entrant == entrant), None)
    return {
        "id": tournament.id,
        "name": tournament.state.name,
        "created": tournament.head.created,
        "status": tournament.status,
        "is_organiser": tournament.organiser == player.id,
        "entry": entrant and entrant.status,
        "standing": line and {"place": line.place, "wins": line.wins, "points": line.points},
        "games": [
            game.table_id
            for game in tournament.pairings
            if entrant and game.table_id and entrant.number in (game.first, game.second)
        ],
    }
