"""Opens tables."""

import secrets
import time
from contextlib import suppress
from typing import NamedTuple

from undercut.live.node import Node
from undercut.live.rooms import listing_of, new_secret
from undercut.rules.match import Match
from undercut.rules.settings import Rules
from undercut.store.players import Player
from undercut.store.tables import OPEN
from undercut.table.codec import decode_table, encode
from undercut.table.commands import OfferRematch, RefusedError
from undercut.table.game import Game
from undercut.table.state import Seat, Table

# 16 of these make 80 bits, with no letter that is easily mistaken for another.
_ID_LETTERS = "0123456789abcdefghjkmnpqrstvwxyz"


class Setup(NamedTuple):
    rules: Rules
    clock: int | None = None
    aids: bool = True


async def open_table(node: Node, host: Player, level: str | None, setup: Setup) -> Table:
    """Against a bot of that level, or with a seat free for a friend."""
    rival = Seat(f"{level.title()} bot", level=level) if level else Seat()
    return await _create(node, _new_id(), (Seat(host.name, host.id), rival), setup)


async def open_rematch(node: Node, table_id: str) -> str:
    """The same players and rules again. Both players get the same new table."""
    offered, cancelled = (await node.table(table_id)).rematch, None
    with suppress(RefusedError):
        cancelled = offered if offered and (await node.table(offered)).expired else None
    old = await node.apply(table_id, OfferRematch(_new_id(), cancelled))
    assert old.rematch
    first, second = (Seat(seat.name, seat.player, seat.level) for seat in old.seats)
    setup = Setup(old.game.match.rules, old.clock, old.aids)
    await _create(node, old.rematch, (first, second), setup)
    return old.rematch


async def unfinished_tables(node: Node, player: Player) -> list[Table]:
    return [decode_table(state) for state in await node.store.tables.of_player(player.id, OPEN)]


def _new_id() -> str:
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(16))


async def _create(node: Node, table_id: str, seats: tuple[Seat, Seat], setup: Setup) -> Table:
    table = Table(
        id=table_id,
        created=time.time(),
        seats=seats,
        game=Game(Match(setup.rules, dealer=secrets.randbelow(2))),
        next_secret=new_secret(),
        bot_seed=secrets.randbits(48),
        clock=setup.clock,
        aids=setup.aids,
    )
    await node.store.tables.create(table.id, encode(table), listing_of(table), table.created)
    return table
