"""Who is asking: a bearer token for programs, a cookie for browsers."""

import unicodedata
from typing import Annotated

from fastapi import Depends, Response
from starlette.requests import HTTPConnection

from undercut.live.node import Node
from undercut.rules.errors import MalformedError
from undercut.store.players import Player
from undercut.table.commands import RefusedError
from undercut.table.state import Table

COOKIE = "undercut"
MAX_NAME_LENGTH = 40
DEFAULT_NAME = "Guest"
# The longest that browsers allow. Each game renews it.
_COOKIE_SECONDS = 400 * 24 * 3600
_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


async def node_of(connection: HTTPConnection) -> Node:
    node: Node = connection.app.state.node
    return node


async def visitor(connection: HTTPConnection) -> Player | None:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        token = connection.cookies.get(COOKIE, "")
    node = await node_of(connection)
    return await node.store.players.with_token(token.strip()) if token else None


async def known_player(connection: HTTPConnection) -> Player:
    player = await visitor(connection)
    if player is None:
        raise RefusedError("unauthorized", "Send a player's token: Authorization: Bearer TOKEN.")
    return player


ThisNode = Annotated[Node, Depends(node_of)]
Visitor = Annotated[Player | None, Depends(visitor)]
KnownPlayer = Annotated[Player, Depends(known_player)]


def seat_at(table: Table, player: Player) -> int:
    seat = table.seat_of(player.id)
    if seat is None:
        raise RefusedError("forbidden", "You have no seat at this table.")
    return seat


def remember(connection: HTTPConnection, response: Response, token: str) -> None:
    # The origin shows TLS even behind a proxy that we haven't been told to trust.
    secure = "https" in (connection.url.scheme, connection.headers.get("origin", "")[:5])
    response.set_cookie(COOKIE, token, _COOKIE_SECONDS, httponly=True, secure=secure)


def clean_name(typed: str) -> str:
    name = " ".join(typed.split())
    if len(name) > MAX_NAME_LENGTH:
        raise MalformedError(f"A name can have at most {MAX_NAME_LENGTH} characters.")
    if any(unicodedata.category(c) in ("Cc", "Cs") or c in _DIRECTION_OVERRIDES for c in name):
        raise MalformedError("A name can't hold control characters.")
    return name or DEFAULT_NAME
