"""Changes every table at which a player has a seat."""

import asyncio

from undercut.site.play.rooms import Rooms
from undercut.store.tables import Tables
from undercut.table.commands import Command
from undercut.table.refusal import RefusedError

_AT_ONCE = 50


async def change_everywhere(
    rooms: Rooms, tables: Tables, player: str, command: Command
) -> list[str]:
    """Returns the tables that are too damaged to change."""
    ids, damaged = await tables.seating(player), []

    async def change(table_id: str) -> None:
        try:
            await rooms.change(table_id, command)
        except RefusedError as error:
            if error.code != "damaged":
                raise
            damaged.append(table_id)

    for start in range(0, len(ids), _AT_ONCE):
        await asyncio.gather(*map(change, ids[start : start + _AT_ONCE]))
    return damaged


async def unseat(rooms: Rooms, tables: Tables, player: str, command: Command) -> None:
    """For a command that takes the player's seat away. A damaged table is emptied instead."""
    for table_id in await change_everywhere(rooms, tables, player, command):
        await tables.erase(table_id, player)
