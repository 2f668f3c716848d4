"""The best of the players whose ratings have settled, and who still play."""

from typing import NamedTuple

from undercut.cluster.node import Node
from undercut.site.ratings.scale import SETTLED_BELOW, UNRATED, seat_rating
from undercut.store.players import Player
from undercut.store.ratings import Ratings

PLACES = 100
ACTIVE_DAYS = 30


class Leader(NamedTuple):
    """A row of the leaderboard."""

    player: Player
    rating: float
    games: int


class Leaderboard:
    """It leaves out anyone who asked, or was banned."""

    def __init__(self, ratings: Ratings, node: Node) -> None:
        self._ratings = ratings
        self._clock = node.clock

    async def leaders(self) -> list[Leader]:
        today = self._clock.calendar()
        # With some to spare, since a few will have become provisional again while away.
        found = await self._ratings.best(SETTLED_BELOW, today - ACTIVE_DAYS * 24 * 3600, 2 * PLACES)
        return [
            Leader(player, rating.value, rating.games)
            for player, rating in found
            if not seat_rating(rating, today).is_provisional
        ][:PLACES]

    async def set_listed(self, player: Player, is_listed: bool) -> None:
        await self._ratings.set_listed(player.id, UNRATED, is_listed)
