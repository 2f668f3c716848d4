"""Making players and seating them, within the limits. The API and the pages both come here."""

from fastapi import Request

from undercut.live import lobby
from undercut.live.node import Node
from undercut.store.players import Player
from undercut.table.commands import Join
from undercut.table.state import Table
from undercut.web import limits
from undercut.web.limits import limits_of, spend_by_address


async def new_player(request: Request, node: Node, name: str) -> tuple[Player, str]:
    spend_by_address(request, limits.PLAYERS)
    return await node.store.players.create(name)


async def allow_new_table(request: Request, node: Node, player: Player) -> None:
    limits_of(request).spend(limits.TABLES, player.id)
    spend_by_address(request, limits.TABLES_FROM_ADDRESS)
    await _allow_another_seat(request, node, player)


async def open_table(
    request: Request, node: Node, player: Player, level: str | None, setup: lobby.Setup
) -> Table:
    await allow_new_table(request, node, player)
    return await lobby.open_table(node, player, level, setup)


async def join_table(request: Request, node: Node, player: Player, table_id: str) -> Table:
    limits_of(request).spend(limits.ACTIONS, player.id)
    if (await node.table(table_id)).seat_of(player.id) is None:
        await _allow_another_seat(request, node, player)
    return await node.apply(table_id, Join(player.id, player.name))


async def _allow_another_seat(request: Request, node: Node, player: Player) -> None:
    if limits_of(request).enforced:
        limits_of(request).check(limits.OPEN_TABLES, await node.store.tables.count_open(player.id))
