"""Grades each game for its players, in the background."""

from itertools import zip_longest

from undercut.cluster.node import Node
from undercut.cluster.problems import abridged, report
from undercut.records.game import GameRecord
from undercut.review.report import GRADER_VERSION, DealReview
from undercut.site.archive.games import Archive
from undercut.site.coach.grades import choices, grade_of
from undercut.site.play.rooms import Rooms
from undercut.store.blunders import Blunder
from undercut.store.follow_ups import FollowUp
from undercut.store.grades import Graded, Grades
from undercut.store.results import Result, Results
from undercut.table.events import Event, GameEnded
from undercut.table.refusal import RefusedError
from undercut.table.state import Table

# The kind of follow-up that grades a game.
GRADE_JOB = "grade"
# Its details, for a game so long past that its blunders shouldn't come back as puzzles.
LONG_PAST = "long past"
# They take about an hour.
MOST_FAILURES = 12
_DAY = 24 * 3600


class Grader:
    """A game that can't be graded counts for nothing, until a later grader tries it."""

    def __init__(
        self, grades: Grades, results: Results, archive: Archive, rooms: Rooms, node: Node
    ) -> None:
        self._grades = grades
        self._results = results
        self._archive = archive
        self._follow_ups = node.follow_ups
        rooms.planners.append(self._plan)
        node.follow_ups.handle(GRADE_JOB, self._grade, slow=True)

    def _plan(self, table: Table, event: Event) -> FollowUp | None:
        if isinstance(event, GameEnded) and table.status == "finished":
            return self._follow_ups.planned(GRADE_JOB, table.id)
        return None

    async def _grade(self, job: FollowUp) -> None:
        result = await self._results.of_table(job.subject)
        found = dict.fromkeys(filter(None, result.players if result else ()), Graded())
        if job.failures >= MOST_FAILURES:
            report("grading_abandoned", table=abridged(job.subject))
        elif result:
            try:
                found |= await self._graded(result)
            except RefusedError as error:
                if error.code not in ("damaged", "not_found"):
                    raise
        if job.details == LONG_PAST:
            found = {player: Graded(graded.grades) for player, graded in found.items()}
        await self._grades.add(job, GRADER_VERSION, found)

    async def _graded(self, result: Result) -> dict[str, Graded]:
        table = await self._archive.table(result.table_id)
        # The player may have known the cards.
        if table.terms.origin == "practice":
            return {}
        game = await self._archive.game_at(table)
        seats = {seat: player for seat, player in enumerate(result.players) if player}
        # With nothing to grade, no worker need be started.
        if not any(_has_own_move(game, seat) for seat in seats):
            return {}
        reviews = [review async for review in self._archive.reviews(table)]
        return {
            player: _for_seat(table, game, reviews, result.ended, seat, player)
            for seat, player in seats.items()
        }


def _has_own_move(game: GameRecord, seat: int) -> bool:
    return any(
        each.seat == seat and not each.mark for deal in game.deals for each in deal.entries()
    )


def _for_seat(
    table: Table, game: GameRecord, reviews: list[DealReview], ended: float, seat: int, player: str
) -> Graded:
    grades = [
        grade_of(table.id, ended, game.rules, game.deals[review.deal - 1], result, review, seat)
        for review, result in zip_longest(reviews, table.game.match.results)
    ]
    blunders = [
        Blunder(player, table.id, review.deal, each.index, returns=ended + _DAY)
        for review in reviews
        for each in choices(review, seat)
        if each.verdict == "blunder" and not each.mark
    ]
    return Graded([grade for grade in grades if grade], blunders)
