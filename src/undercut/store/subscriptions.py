"""The devices that have asked for alerts, and the key that the site signs them with."""

from collections.abc import Callable
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from undercut.store.database import Database
from undercut.store.schema import site_keys, subscriptions, tokens
from undercut.store.upserts import upsert

MOST_DEVICES = 10
_KEY = select(site_keys.c.secret).filter_by(purpose="push")


class Subscription(NamedTuple):
    """One device's, which is known by its token's hash."""

    token: str
    endpoint: str
    public_key: str
    auth: str
    origin: str
    created: float


class Subscriptions:
    """A device has one at most, and an endpoint belongs to one device."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def signing_key(self, make: Callable[[], str]) -> str:
        """Whichever node asks first makes it."""

        def write(db: Connection) -> str:
            adding = upsert(db.dialect.name, site_keys).on_conflict_do_nothing()
            db.execute(adding, {"purpose": "push", "secret": make()})
            return str(db.scalar(_KEY))

        stored: str | None = await self._database.read(lambda db: db.scalar(_KEY))
        return stored or await self._database.write(write)

    async def add(self, new: Subscription) -> None:
        """Raises `RejectedError` if the device has been signed out."""
        own = subscriptions.c

        def write(db: Connection) -> None:
            db.execute(
                delete(subscriptions).where(
                    (own.token == new.token) | (own.endpoint == new.endpoint)
                )
            )
            db.execute(insert(subscriptions), new._asdict())

        await self._database.write(write)

    async def remove(self, token: str, endpoint: str | None = None) -> None:
        """With an endpoint, only if the device hasn't subscribed afresh since."""
        removal = delete(subscriptions).filter_by(token=token)
        removal = removal.filter_by(endpoint=endpoint) if endpoint else removal
        await self._database.write(lambda db: db.execute(removal))

    async def of_player(self, player: str) -> list[Subscription]:
        """The latest few."""
        query = (
            select(subscriptions)
            .join(tokens)
            .where(tokens.c.owner == player)
            .order_by(subscriptions.c.created.desc())
            .limit(MOST_DEVICES)
        )
        return await self._database.read(
            lambda db: list(map(Subscription._make, db.execute(query)))
        )
