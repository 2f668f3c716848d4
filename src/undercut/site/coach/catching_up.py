"""Has a returning player's older games graded: those with no grades, or an earlier grader's."""

import msgspec

from undercut.cluster.node import Node
from undercut.review.report import GRADER_VERSION
from undercut.site.coach.grader import GRADE_JOB, LONG_PAST
from undercut.store.follow_ups import FollowUp
from undercut.store.grades import Grades
from undercut.store.results import Result, Results
from undercut.table.tags import person_key

CATCH_UP_JOB = "catch_up"
# A game that has just ended waits behind no more than these, for each player who is catching up.
GAMES_A_STEP = 5
_GAMES_SEARCHED = 200


class _Place(msgspec.Struct):
    """The next game to look at. It names no player, so a deletion leaves nothing of them here."""

    table: str
    seat: int
    is_latest: bool = False


class CatchingUp:
    """Walks back from their latest game. Each step queues a few games, then the next step."""

    def __init__(self, grades: Grades, results: Results, node: Node) -> None:
        self._grades = grades
        self._results = results
        self._follow_ups = node.follow_ups
        node.follow_ups.handle(CATCH_UP_JOB, self._step, slow=True)
        self._clock = node.clock

    async def is_done(self, player: str, latest: Result, seconds: float) -> bool:
        """Starts the walk if this grader has made none, and gives its first step some time."""
        key, place = person_key(player), _Place(latest.table_id, latest.players.index(player), True)
        job = self._job(CATCH_UP_JOB, key, msgspec.json.encode(place).decode())
        if await self._grades.begin_catching_up(player, GRADER_VERSION, job):
            return await self._follow_ups.hasten(CATCH_UP_JOB, [key], seconds)
        return not await self._follow_ups.pending(CATCH_UP_JOB, [key])

    async def _step(self, job: FollowUp) -> None:
        place = msgspec.json.decode(job.details, type=_Place)
        first = await self._results.of_table(place.table)
        if not first or not (player := first.players[place.seat]):
            return await self._grades.go_on_catching_up(job, [])
        older = await self._results.of_player(player, _GAMES_SEARCHED, place.table, decided=True)
        games = {result.table_id: result for result in (first, *older)}
        done = await self._grades.graded_among(player, list(games), GRADER_VERSION)
        done |= {each.subject for each in await self._follow_ups.pending(GRADE_JOB, list(games))}
        wanted = [result for table_id, result in games.items() if table_id not in done]
        details = "" if place.is_latest else LONG_PAST
        following = [self._job(GRADE_JOB, each.table_id, details) for each in wanted[:GAMES_A_STEP]]
        # The step after the last games finds nothing, and so ends the walk once they are done.
        if wanted or len(older) == _GAMES_SEARCHED:
            last = wanted[:GAMES_A_STEP][-1] if wanted else older[-1]
            onward = msgspec.json.encode(_Place(last.table_id, last.players.index(player)))
            following.append(self._job(CATCH_UP_JOB, job.subject, onward.decode()))
        return await self._grades.go_on_catching_up(job, following)

    def _job(self, kind: str, subject: str, details: str) -> FollowUp:
        return FollowUp(kind, subject, details, due=self._clock.now())
