"""What a seated player can do besides moving."""

from collections.abc import Callable

from undercut.review.report import Hint
from undercut.site.play.bot_seats import BotSeats
from undercut.site.play.rooms import Rooms
from undercut.site.play.seating import seat_at
from undercut.store.players import Player
from undercut.table.commands import (
    CallStandIn,
    ClaimWin,
    Command,
    Rename,
    Say,
    SlowDown,
    TakeHint,
    TakeSeatBack,
)
from undercut.table.state import Table


class Actions:
    """Each is refused to anyone without a seat."""

    def __init__(self, rooms: Rooms, bots: BotSeats) -> None:
        self._rooms = rooms
        self._bots = bots

    async def seat(self, table_id: str, player: Player) -> int:
        return seat_at(await self._rooms.table(table_id), player)

    async def is_bot_warming(self, table_id: str) -> bool:
        seats = (await self._rooms.table(table_id)).seats
        return any(seat.level and self._bots.is_warming(seat.level) for seat in seats)

    async def has_rival_left(self, table_id: str, player: Player) -> bool:
        """Before a rematch begins: whether its rival is neither here nor at the last game."""
        table = await self._rooms.table(table_id)
        rival = 1 - seat_at(table, player)
        if not table.terms.source or table.seats[rival].nodes or table.seats[rival].level:
            return False
        return not (await self._rooms.table(table.terms.source)).seats[rival].nodes

    async def rename(self, table_id: str, player: Player) -> None:
        """Gives the seat the player's present name."""
        await self._act(table_id, player, lambda _: Rename(player.id, player.name))

    async def say(self, table_id: str, player: Player, phrase: str) -> None:
        await self._act(table_id, player, lambda seat: Say(seat, phrase))

    async def call_stand_in(self, table_id: str, player: Player) -> None:
        await self._act(table_id, player, CallStandIn)

    async def claim_win(self, table_id: str, player: Player) -> None:
        await self._act(table_id, player, ClaimWin)

    async def slow_down(self, table_id: str, player: Player) -> None:
        await self._act(table_id, player, SlowDown)

    async def take_seat_back(self, table_id: str, player: Player) -> None:
        await self._act(table_id, player, TakeSeatBack)

    async def hint(self, table_id: str, player: Player) -> tuple[int, Hint]:
        """With the step that it is for."""
        table = await self._act(table_id, player, TakeHint)
        return table.step, await self._bots.hint(table, seat_at(table, player))

    async def _act(self, table_id: str, player: Player, command: Callable[[int], Command]) -> Table:
        room = await self._rooms.open(table_id)
        return await self._rooms.change_in(room, command(seat_at(room.table, player)))
