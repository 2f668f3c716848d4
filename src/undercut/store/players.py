"""Players, and the tokens that identify them. Only a token's hash is kept."""

import secrets
import time
from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, delete, insert, select, update

from undercut.store.database import Database
from undercut.store.errors import RejectedError
from undercut.store.follow_ups import FollowUp, strike_off
from undercut.store.schema import follow_ups, players, results, tallies, tokens
from undercut.store.upserts import upsert

TRANSFER_SECONDS = 600
# About 52 bits. With no vowels and no digits, a code spells nothing and needs one keyboard.
CODE_LETTERS = "bcdfghjklmnpqrstvwxz"
CODE_LENGTH = 12
# Built once, since nearly every request asks it.
_WITH_TOKEN = (
    select(players.c.id, players.c.name)
    .join(tokens, tokens.c.owner == players.c.id)
    .where(tokens.c.hash == bindparam("hash"), tokens.c.expires.is_(None))
)


class Player(NamedTuple):
    """A guest, known by their tokens alone."""

    id: str
    name: str


class Players:
    """A player can have a token for each device."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def create(self, name: str) -> tuple[Player, str]:
        player = Player(secrets.token_hex(12), name)

        def job(connection: Connection) -> str:
            connection.execute(insert(players), {**player._asdict(), "created": time.time()})
            return _issue_token(connection, player.id)

        return player, await self._database.write(job)

    async def with_token(self, token: str) -> Player | None:
        given = {"hash": _hash(token)}
        row = await self._database.read(lambda db: db.execute(_WITH_TOKEN, given).first())
        return Player(*row) if row else None

    async def rename(self, player: Player, name: str) -> Player:
        change = update(players).where(players.c.id == player.id).values(name=name)
        await self._database.write(lambda connection: connection.execute(change))
        return player._replace(name=name)

    async def transfer_code(self, player: Player) -> str:
        """Good once, for a short while. It replaces any earlier one."""

        def job(connection: Connection) -> str:
            earlier = (tokens.c.owner == player.id) & tokens.c.expires.is_not(None)
            connection.execute(delete(tokens).where(earlier))
            code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
            row = {"hash": _hash(code), "owner": player.id}
            connection.execute(insert(tokens), row | {"expires": time.time() + TRANSFER_SECONDS})
            return code

        return await self._database.write(job)

    async def with_code(self, code: str) -> Player | None:
        """Whose transfer code this is, while it is good. Asking doesn't use it."""
        query = select(players.c.id, players.c.name).join(tokens, tokens.c.owner == players.c.id)
        row = await self._database.read(lambda db: db.execute(query.where(_is_good(code))).first())
        return Player(*row) if row else None

    async def redeem(self, code: str) -> str | None:
        """Trades a transfer code for a token of the same player's."""

        def job(connection: Connection) -> str | None:
            used = delete(tokens).where(_is_good(code)).returning(tokens.c.owner)
            player = connection.scalar(used)
            return _issue_token(connection, player) if player else None

        return await self._database.write(job)

    async def exists(self, player_id: str) -> bool:
        query = select(players.c.id).where(players.c.id == player_id)
        return await self._database.read(lambda connection: connection.scalar(query)) is not None

    async def begin_deletion(self, job: FollowUp) -> None:
        """Signs the job's player out everywhere, in the commit that stores the rest of the work."""

        def write(connection: Connection) -> None:
            connection.execute(delete(tokens).where(tokens.c.owner == job.subject))
            statement = upsert(connection.dialect.name, follow_ups).on_conflict_do_nothing()
            connection.execute(statement, job._asdict())

        await self._database.write(write)

    async def finish_deletion(self, job: FollowUp) -> bool:
        """False, with nothing changed, while any table still seats the player."""
        player = job.subject

        def write(connection: Connection) -> None:
            strike_off(connection, job)
            connection.execute(delete(players).where(players.c.id == player))
            connection.execute(delete(tokens).where(tokens.c.owner == player))
            connection.execute(delete(tallies).where(tallies.c.player == player))
            for seat in (0, 1):
                theirs = update(results).where(results.c[f"player{seat}"] == player)
                connection.execute(theirs.values({f"player{seat}": None, f"name{seat}": ""}))

        try:
            await self._database.write(write)
        except RejectedError:
            return False
        return True


def _is_good(code: str) -> ColumnElement[bool]:
    return (tokens.c.hash == _hash(code)) & (tokens.c.expires > time.time())


def _issue_token(connection: Connection, player: str) -> str:
    token = secrets.token_hex(24)
    connection.execute(insert(tokens), {"hash": _hash(token), "owner": player, "expires": None})
    return token


def _hash(token: str) -> str:
    # Tokens are long and random, and codes are short-lived, so a slow hash would add nothing.
    return sha256(token.encode(errors="replace")).hexdigest()
