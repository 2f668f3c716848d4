"""A player's ways back in: passkeys, and a recovery code, of which only the hash is kept."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from undercut.store.database import Database
from undercut.store.players import Player, hash_of, new_code
from undercut.store.schema import passkey_challenges, passkeys, players, recovery_codes

# About 86 bits.
RECOVERY_LENGTH = 20


class Passkey(NamedTuple):
    """Its id and its key are in base64url."""

    id: str
    player: str
    public_key: str
    sign_count: int
    # Where it was made.
    device: str
    created: float


class Keys:
    """Adding one raises `RejectedError` if its player has gone."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def add_challenge(self, challenge: str, today: float, lasts: float) -> None:
        def write(db: Connection) -> None:
            db.execute(delete(passkey_challenges).where(passkey_challenges.c.expires < today))
            db.execute(
                insert(passkey_challenges), {"challenge": challenge, "expires": today + lasts}
            )

        await self._database.write(write)

    async def use_challenge(self, challenge: str, today: float) -> bool:
        using = delete(passkey_challenges).filter_by(challenge=challenge)
        using = using.where(passkey_challenges.c.expires >= today)
        return await self._database.write(lambda db: db.execute(using).rowcount == 1)

    async def add_passkey(self, passkey: Passkey) -> None:
        await self._database.write(lambda db: db.execute(insert(passkeys), passkey._asdict()))

    async def passkey(self, key_id: str) -> tuple[Passkey, Player] | None:
        query = select(passkeys, players.c.name).join(players).where(passkeys.c.id == key_id)
        row = await self._database.read(lambda db: db.execute(query).first())
        return (Passkey(*row[:-1]), Player(row.player, row.name)) if row else None

    async def passkeys_of(self, player: str) -> list[Passkey]:
        query = select(passkeys).filter_by(player=player).order_by(passkeys.c.created)
        return await self._database.read(lambda db: list(map(Passkey._make, db.execute(query))))

    async def note_signature(self, key_id: str, count: int) -> None:
        change = update(passkeys).filter_by(id=key_id).values(sign_count=count)
        await self._database.write(lambda db: db.execute(change))

    async def remove_passkey(self, player: str, key_id: str) -> None:
        removal = delete(passkeys).filter_by(player=player, id=key_id)
        await self._database.write(lambda db: db.execute(removal))

    async def new_recovery_code(self, player: str, today: float) -> str:
        """It replaces any earlier one."""
        code = new_code(RECOVERY_LENGTH)

        def write(db: Connection) -> None:
            db.execute(delete(recovery_codes).filter_by(player=player))
            db.execute(
                insert(recovery_codes), {"hash": hash_of(code), "player": player, "created": today}
            )

        await self._database.write(write)
        return code

    async def recovery_code_made(self, player: str) -> float | None:
        query = select(recovery_codes.c.created).filter_by(player=player)
        made: float | None = await self._database.read(lambda db: db.scalar(query))
        return made

    async def with_recovery_code(self, code: str) -> Player | None:
        query = select(players.c.id, players.c.name).join(recovery_codes)
        query = query.where(recovery_codes.c.hash == hash_of(code))
        row = await self._database.read(lambda db: db.execute(query).first())
        return Player(*row) if row else None
