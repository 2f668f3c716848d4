"""A player's level, habits and luck. They cost the same to show however long the history is."""

from itertools import groupby
from typing import NamedTuple

from undercut.cluster.node import Node
from undercut.site.archive.games import Archive
from undercut.site.coach.catching_up import GAMES_A_STEP, CatchingUp
from undercut.site.coach.grader import GRADE_JOB, Grader
from undercut.site.coach.habits import CostlyHabit, habits_in, slips_of
from undercut.site.coach.level import RECENT_DEALS, Skill, deals_needed, given_up_a_deal, skill_from
from undercut.site.coach.luck import Luck, luck_from
from undercut.site.play.rooms import Rooms
from undercut.store.grades import Grade, Grades
from undercut.store.players import Player
from undercut.store.results import Results

_GRADES_A_TRIP = 1000
# In deals. Less of a game than this says too little to be charted.
_LEAST_CHARTED = 0.5


class ChartPoint(NamedTuple):
    """The points given up a deal in one game."""

    table: str
    ended: float
    points: float


class Standing(NamedTuple):
    """All that the grades say of a player."""

    skill: Skill | None
    # Before there is a level.
    deals_needed: int
    habits: list[CostlyHabit]
    # Oldest first.
    chart: list[ChartPoint]
    luck: Luck | None
    # Some of their games aren't counted yet.
    is_grading: bool


class Progress:
    """Whoever asks has their latest games graded ahead of any backlog."""

    def __init__(
        self, grades: Grades, results: Results, archive: Archive, rooms: Rooms, node: Node
    ) -> None:
        self._grades = grades
        self._results = results
        self._follow_ups = node.follow_ups
        self._catching_up = CatchingUp(grades, results, node)
        Grader(grades, results, archive, rooms, node)

    async def standing(self, player: Player, seconds: float) -> Standing:
        """Waits about that long for games that are still to be graded."""
        is_done = await self._hasten(player, seconds)
        recent = await self._grades.latest(player.id, RECENT_DEALS)
        return Standing(
            skill_from(recent),
            deals_needed(recent),
            habits_in(recent),
            _chart(recent),
            luck_from(await self._grades.totals(player.id)),
            not is_done,
        )

    async def exported(self, player: Player) -> object:
        grades: list[Grade] = []
        while more := await self._grades.latest(player.id, _GRADES_A_TRIP, *grades[-1:]):
            grades += more
        return {
            "totals": (await self._grades.totals(player.id))._asdict(),
            "deals": [grade._asdict() | {"slips": slips_of(grade)} for grade in grades],
        }

    async def _hasten(self, player: Player, seconds: float) -> bool:
        latest = await self._results.of_player(player.id, RECENT_DEALS, decided=True)
        if not latest:
            return True
        is_caught_up = await self._catching_up.is_done(player.id, latest[0], seconds)
        tables = [result.table_id for result in latest]
        are_done = await self._follow_ups.hasten(GRADE_JOB, tables, seconds, most=GAMES_A_STEP)
        return are_done and is_caught_up


def _chart(recent: list[Grade]) -> list[ChartPoint]:
    games = [list(grades) for _, grades in groupby(recent, key=lambda grade: grade.table_id)]
    # The oldest may have been cut short.
    whole = games[:-1] if len(recent) == RECENT_DEALS else games
    return [
        ChartPoint(game[0].table_id, game[0].ended, round(given_up_a_deal(game), 1))
        for game in reversed(whole)
        if sum(grade.weight for grade in game) >= _LEAST_CHARTED
    ]
