"""A player's tokens, as the devices that hold them."""

from collections.abc import Mapping
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from undercut.store.database import Database
from undercut.store.players import void_codes
from undercut.store.schema import sign_outs, tokens

# Far longer than a node can miss a sign-out for, and still hold its sockets.
_KEEP_SIGN_OUTS = 600.0


class Device(NamedTuple):
    """The last two are None for a token that hasn't been used since they were first kept."""

    hash: str
    device: str | None
    used: float | None


class Devices:
    """A sign-out is kept for a while, for the other nodes to find."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def of_player(self, player: str) -> list[Device]:
        """The last used first."""
        query = select(tokens.c.hash, tokens.c.device, tokens.c.used).filter_by(
            owner=player, expires=None
        )
        query = query.order_by(tokens.c.used.desc().nulls_last())
        return await self._database.read(lambda db: list(map(Device._make, db.execute(query))))

    async def note_uses(self, devices: Mapping[str, str], today: float) -> None:
        """By hash."""
        change = update(tokens).where(tokens.c.hash == bindparam("which")).values(used=today)
        # In order, so that two nodes can't deadlock.
        rows = [{"which": which, "device": devices[which]} for which in sorted(devices)]
        await self._database.write(lambda db: db.execute(change, rows))

    async def sign_out(self, player: str, which: str, now: float) -> bool:
        """False if they have no such token. A link that the device may have made goes with it."""

        def write(db: Connection) -> bool:
            if not db.execute(delete(tokens).filter_by(owner=player, hash=which)).rowcount:
                return False
            void_codes(db, player)
            db.execute(delete(sign_outs).where(sign_outs.c.beat < now - _KEEP_SIGN_OUTS))
            db.execute(insert(sign_outs), {"hash": which, "beat": now})
            return True

        return await self._database.write(write)

    async def signed_out_lately(self, now: float) -> list[str]:
        query = select(sign_outs.c.hash).where(sign_outs.c.beat >= now - _KEEP_SIGN_OUTS)
        return await self._database.read(lambda db: list(db.scalars(query)))
