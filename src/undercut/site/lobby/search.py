"""The queue as our own pages use it, while the player does something else."""

from msgspec import Struct

from undercut.cluster.node import Node
from undercut.protocol.views import SeatRating
from undercut.site.lobby.activity import Activity
from undercut.site.lobby.matchmaker import Matchmaker
from undercut.site.play.seating import Seating, seat_at
from undercut.store.players import Player
from undercut.table.refusal import RefusedError
from undercut.table.state import Table
from undercut.table.tags import tag_of
from undercut.table.wording import seat_name

# A page asks every second, so one that has been closed is soon known to be.
_THERE_FOR = 5.0


class Found(Struct):
    """A rival, and the table at which to meet them."""

    table: str
    name: str
    tag: str
    rating: SeatRating | None
    # Until the game is called off. None once it has begun.
    seconds: float | None


class SearchNews(Struct):
    """How a search stands."""

    found: Found | None = None
    # They were asked and didn't answer, so the search has stopped.
    has_missed: bool = False
    others_waiting: int = 0
    playing: int = 0
    barred_for: float = 0.0


class Search:
    """Someone who has walked away is paired once, and not again."""

    def __init__(
        self, matchmaker: Matchmaker, activity: Activity, seating: Seating, node: Node
    ) -> None:
        self._matchmaker = matchmaker
        self._activity = activity
        self._seating = seating
        self._clock = node.clock

    async def ask(self, player: Player, offered: str | None) -> SearchNews:
        """`offered` is the table that the page is asking them about."""
        if offered:
            table = await self._seating.table(offered)
            if table.ending is None:
                return SearchNews(self._found(table, player))
            if table.ending.reason != "cancelled":
                return SearchNews(has_missed=True)
        place = await self._matchmaker.ask(player, _THERE_FOR)
        if place.table_id:
            return SearchNews(self._found(await self._seating.table(place.table_id), player))
        playing = (await self._activity.crowd()).playing
        return SearchNews(None, False, place.others_waiting, playing, place.barred_for)

    async def stop(self, player: Player) -> None:
        """A rival who has just been found is let go at once."""
        if table_id := (await self._matchmaker.leave(player)).table_id:
            try:
                await self._seating.cancel(table_id, player)
            except RefusedError as error:
                if error.code != "illegal":
                    raise

    def _found(self, table: Table, player: Player) -> Found:
        rival = table.seats[1 - seat_at(table, player)]
        seconds = None if table.game.deal else max(0.0, table.expires_at - self._clock.now())
        return Found(table.id, seat_name(rival), tag_of(str(rival.player)), rival.rating, seconds)
