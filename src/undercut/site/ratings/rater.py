"""Changes ratings as games end, and tells each player about theirs."""

from typing import NamedTuple

import msgspec

from undercut.cluster.node import Node
from undercut.protocol.views import SeatRating
from undercut.site.play.rooms import Rooms
from undercut.site.ratings.scale import SETTLED_BELOW, UNRATED, after_game, seat_rating
from undercut.site.ratings.verdict import (
    Unrated,
    Verdict,
    after_abandoning,
    after_staying,
    verdict_for,
    why_unrated,
)
from undercut.store.follow_ups import FollowUp
from undercut.store.players import Player
from undercut.store.ratings import RATE_JOB, Change, Rating, Ratings
from undercut.store.results import Result, Results
from undercut.table.events import Event, GameEnded
from undercut.table.state import Table

GAMES_CHARTED = 100
_WAIT = 2.0


class RatingNews(msgspec.Struct):
    """What one game did to a player's rating. With neither part, it is yet to be counted."""

    unrated: Unrated | None = None
    old: float | None = None
    new: float | None = None
    is_provisional: bool = False


class OwnRating(NamedTuple):
    """As it stands today."""

    now: SeatRating
    games: int
    is_listed: bool


class Rater:
    """The commit that ends a game stores the job, and the one that changes the ratings ends it."""

    def __init__(self, ratings: Ratings, results: Results, rooms: Rooms, node: Node) -> None:
        self._ratings = ratings
        self._results = results
        self._follow_ups = node.follow_ups
        self._clock = node.clock
        rooms.planners.append(self._plan)
        node.follow_ups.handle(RATE_JOB, self._rate)

    async def of_player(self, player: Player) -> OwnRating:
        """It counts a game that has only just ended."""
        if latest := await self._results.of_player(player.id, 1, decided=True):
            await self._follow_ups.hasten(RATE_JOB, [latest[0].table_id], _WAIT)
        rating = await self._ratings.of_player(player.id) or UNRATED
        return OwnRating(
            seat_rating(rating, self._clock.calendar()), rating.games, bool(rating.listed)
        )

    async def changes(self, player: Player) -> list[Change]:
        """The latest few, oldest first."""
        return (await self._ratings.changes(player.id, GAMES_CHARTED))[::-1]

    async def news(self, table: Table, seat: int, player: Player) -> RatingNews:
        if unrated := why_unrated(table, seat):
            return RatingNews(unrated)
        await self._follow_ups.hasten(RATE_JOB, [table.id], _WAIT)
        if change := await self._ratings.change(player.id, table.id):
            return RatingNews(None, change.old, change.new, change.deviation >= SETTLED_BELOW)
        return RatingNews()

    async def exported(self, player: Player) -> dict[str, object]:
        rating, changes = (
            await self._ratings.of_player(player.id),
            await self._ratings.changes(player.id, None),
        )
        return (rating or UNRATED)._asdict() | {"changes": [change._asdict() for change in changes]}

    def _plan(self, table: Table, event: Event) -> FollowUp | None:
        if not (isinstance(event, GameEnded) and table.terms.is_rated):
            return None
        # From the event, since a rival who is deleting themselves has no rating left in the table.
        verdicts = [verdict_for(table, seat, event.seats[1 - seat].rating) for seat in (0, 1)]
        if all(each.unrated and not each.has_abandoned for each in verdicts):
            return None
        return self._follow_ups.planned(RATE_JOB, table.id, msgspec.json.encode(verdicts).decode())

    async def _rate(self, job: FollowUp) -> None:
        verdicts, now = msgspec.json.decode(job.details, type=list[Verdict]), self._clock.now()

        def after(result: Result, seat: int, rating: Rating) -> Rating:
            unrated, rival, has_abandoned = verdicts[seat]
            if rival and not unrated:
                rating = after_game(rating, rival, result.winner == seat, result.ended)
            if has_abandoned:
                return after_abandoning(rating, now)
            return rating if unrated else after_staying(rating)

        await self._ratings.settle(job, UNRATED, after)
