"""Players, and the tokens that identify them. Only a token's hash is kept."""

import secrets
import time
from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, delete, insert, select, update

from undercut.store.batcher import Batcher, padded
from undercut.store.database import Database
from undercut.store.errors import RejectedError
from undercut.store.follow_ups import FollowUp, add_follow_ups, strike_off
from undercut.store.schema import (
    NOT_WAITING,
    follow_ups,
    passkeys,
    players,
    queue,
    recovery_codes,
    results,
    tallies,
    tokens,
)

# The kind of follow-up that merges its subject into the player whom its details name.
MERGE_JOB = "merge_player"
TRANSFER_SECONDS = 600
# About 52 bits. With no vowels and no digits, a code spells nothing and needs one keyboard.
CODE_LETTERS = "bcdfghjklmnpqrstvwxz"
CODE_LENGTH = 12
# Built once, since nearly every request asks it.
_WITH_TOKEN = (
    select(tokens.c.hash, players.c.id, players.c.name)
    .join_from(tokens, players, tokens.c.owner == players.c.id)
    .where(tokens.c.hash.in_(bindparam("hashes", expanding=True)), tokens.c.expires.is_(None))
)
# A crowd gets a trip to the database this often, and leaves the rest to the moves.
_CREATE_EVERY, _LOOK_UP_EVERY = 0.1, 0.02


class Player(NamedTuple):
    """Someone who plays here."""

    id: str
    name: str


class Players:
    """A player can have a token for each device. Requests that arrive together are batched."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._newcomers = Batcher(self._create_all, _CREATE_EVERY)
        self._lookups = Batcher(self._with_hashes, _LOOK_UP_EVERY)

    async def create(self, name: str) -> tuple[Player, str]:
        player, token = Player(secrets.token_hex(12), name), _new_token()
        await self._newcomers.ask((player, hash_of(token)))
        return player, token

    async def with_token(self, token: str) -> Player | None:
        return await self._lookups.ask(hash_of(token))

    async def finish(self) -> None:
        await self._newcomers.finish()
        await self._lookups.finish()

    async def _create_all(self, newcomers: list[tuple[Player, str]]) -> list[None]:
        people = [{**player._asdict(), "created": time.time()} for player, _ in newcomers]
        devices = [{"hash": hashed, "owner": player.id} for player, hashed in newcomers]

        def job(connection: Connection) -> None:
            connection.execute(insert(players), people)
            connection.execute(insert(tokens), devices)

        await self._database.write(job)
        return [None] * len(newcomers)

    async def _with_hashes(self, hashes: list[str]) -> list[Player | None]:
        given = {"hashes": padded(hashes)}
        rows = await self._database.read(lambda db: db.execute(_WITH_TOKEN, given).all())
        found = {row.hash: Player(row.id, row.name) for row in rows}
        return [found.get(each) for each in hashes]

    async def rename(self, player: Player, name: str) -> Player:
        change = update(players).where(players.c.id == player.id).values(name=name)
        await self._database.write(lambda connection: connection.execute(change))
        return player._replace(name=name)

    async def transfer_code(self, player: Player) -> str:
        """Good once, for a short while. It replaces any earlier one."""

        def job(connection: Connection) -> str:
            void_codes(connection, player.id)
            code = new_code(CODE_LENGTH)
            row = {"hash": hash_of(code), "owner": player.id}
            connection.execute(insert(tokens), row | {"expires": time.time() + TRANSFER_SECONDS})
            return code

        return await self._database.write(job)

    async def with_code(self, code: str) -> Player | None:
        """Whose transfer code this is, while it is good. Asking doesn't use it."""
        query = select(players.c.id, players.c.name).join(tokens, tokens.c.owner == players.c.id)
        row = await self._database.read(
            lambda db: db.execute(query.where(is_good_code(code))).first()
        )
        return Player(*row) if row else None

    async def redeem(self, code: str) -> str | None:
        """Trades a transfer code for a token of the same player's."""

        def job(connection: Connection) -> str | None:
            used = delete(tokens).where(is_good_code(code)).returning(tokens.c.owner)
            player = connection.scalar(used)
            return _issue_token(connection, player) if player else None

        return await self._database.write(job)

    async def with_id(self, player_id: str) -> Player | None:
        query = select(players.c.id, players.c.name).where(players.c.id == player_id)
        row = await self._database.read(lambda db: db.execute(query).first())
        return Player(*row) if row else None

    async def begin_deletion(self, job: FollowUp) -> None:
        """Signs the job's player out everywhere, in the commit that stores the rest of the work."""

        def write(connection: Connection) -> None:
            connection.execute(delete(tokens).where(tokens.c.owner == job.subject))
            for keys in (passkeys, recovery_codes):
                connection.execute(delete(keys).filter_by(player=job.subject))
            stop_waiting(connection, job.subject)
            add_follow_ups(connection, [job])

        await self._database.write(write)

    async def finish_deletion(self, job: FollowUp) -> bool:
        """False, with nothing changed, while a table seats them or a guest is joining them."""
        player = job.subject

        def write(connection: Connection) -> bool:
            if is_being_joined(connection, player):
                return False
            strike_off(connection, job)
            connection.execute(delete(players).where(players.c.id == player))
            connection.execute(delete(tokens).where(tokens.c.owner == player))
            connection.execute(delete(tallies).where(tallies.c.player == player))
            for seat in (0, 1):
                theirs = update(results).where(results.c[f"player{seat}"] == player)
                connection.execute(theirs.values({f"player{seat}": None, f"name{seat}": ""}))
            return True

        try:
            return await self._database.write(write)
        except RejectedError:
            return False


def is_being_joined(connection: Connection, player: str) -> bool:
    merges = select(follow_ups.c.subject).filter_by(kind=MERGE_JOB, details=player)
    return connection.scalar(merges) is not None


def stop_waiting(connection: Connection, player: str) -> None:
    connection.execute(update(queue).filter_by(player=player).values(until=NOT_WAITING))


def void_codes(connection: Connection, player: str) -> None:
    connection.execute(
        delete(tokens).where(tokens.c.owner == player, tokens.c.expires.is_not(None))
    )


def new_code(length: int) -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(length))


def is_good_code(code: str) -> ColumnElement[bool]:
    return (tokens.c.hash == hash_of(code)) & (tokens.c.expires > time.time())


def _new_token() -> str:
    return secrets.token_hex(24)


def _issue_token(connection: Connection, player: str) -> str:
    token = _new_token()
    connection.execute(insert(tokens), {"hash": hash_of(token), "owner": player, "expires": None})
    return token


def hash_of(token: str) -> str:
    # What is hashed is long and random, or else short-lived, so a slow hash would add nothing.
    return sha256(token.encode(errors="replace")).hexdigest()
