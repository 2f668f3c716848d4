"""A seat's socket: moves in; acknowledgements, refusals and views out."""

import asyncio
import re
import time
from contextlib import suppress

import msgspec
from fastapi import WebSocket, WebSocketDisconnect
from starlette.types import ASGIApp, Receive, Scope, Send

from undercut.live import metrics
from undercut.live.node import Node
from undercut.live.room import Room
from undercut.protocol.moves import read_move
from undercut.rules.errors import MalformedError
from undercut.store.errors import StoreError
from undercut.store.players import Player
from undercut.table.commands import Play, RefusedError
from undercut.table.frames import (
    ENTROPY_PATTERN,
    MAX_ID_LENGTH,
    Ack,
    MoveFrame,
    Pong,
    Refusal,
    encode_frame,
)
from undercut.table.state import Table
from undercut.table.views import Viewpoint
from undercut.web.errors import explain
from undercut.web.identity import known_player, node_of, seat_at
from undercut.web.limits import CONNECTIONS, FRAMES, SOCKETS, Limits, limits_of
from undercut.web.outbox import Courier, Outbox
from undercut.web.wire import wire_of

MAX_FRAME_LENGTH = 1024
# Browsers can't send protocol pings, and need to notice a dead line.
_PING = '{"type":"ping"}'
_PATH = re.compile("/api/v1/tables/([^/]+)/socket")
_TRY_AGAIN_LATER = 1013
_LEADING_ID = re.compile(rf'\s*\{{\s*"id"\s*:\s*"([^"\\]{{1,{MAX_ID_LENGTH}}})"')

_decode_move = msgspec.json.Decoder(MoveFrame).decode


class _Identified(msgspec.Struct):
    id: str


class SeatSocket:
    __slots__ = ("_arrived", "_limits", "_node", "_player", "_room", "_viewpoint", "outbox", "seat")

    def __init__(
        self, node: Node, room: Room, player: Player, outbox: Outbox, limits: Limits
    ) -> None:
        self.seat = seat_at(room.table, player)
        self.outbox = outbox
        self._node = node
        self._player = player.id
        self._limits = limits
        self._viewpoint = Viewpoint(self.seat, node.grace)
        self._arrived = False
        self._room = node.admit(room, self)

    def show(self, table: Table) -> None:
        if self._arrived:
            self.outbox.put(self._viewpoint.frame(table, time.time()))

    async def arrive(self, commitment: str, entropy: str) -> None:
        await self._node.arrive(self._room, self.seat, commitment, entropy)
        self._arrived = True
        self.show(self._room.table)

    async def leave(self) -> None:
        self._arrived = False
        self.outbox.close()
        await self._node.leave(self._room, self)

    async def answer(self, text: str | None) -> None:
        try:
            self._limits.spend(FRAMES, self._player)
            if text == _PING:
                self.outbox.put(encode_frame(Pong()))
            else:
                await self._play(_read(text))
        except MalformedError as error:
            self._refuse(text, "malformed", str(error))
        except RefusedError as error:
            self._refuse(text, error.code, error.message)

    async def _play(self, frame: MoveFrame) -> None:
        started = time.monotonic()
        play = Play(self.seat, frame.id, frame.step, read_move(frame.move), frame.entropy)
        await self._node.rooms.apply(
            self._room, play, lambda: self.outbox.put(encode_frame(Ack(frame.id)))
        )
        metrics.MOVE_SECONDS.observe(time.monotonic() - started)

    def _refuse(self, text: str | None, code: str, message: str) -> None:
        metrics.REFUSALS.labels(code).inc()
        self.outbox.put(encode_frame(Refusal(_id_in(text or ""), code, message)))


class SeatSockets:
    """Serves the socket ahead of the router, whose layers every frame would otherwise cross."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._courier = Courier()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        found = scope["type"] == "websocket" and _PATH.fullmatch(scope["path"])
        if found:
            await _open(scope, receive, send, self._courier, found[1])
        else:
            await self._app(scope, receive, send)


async def _open(
    scope: Scope, receive: Receive, send: Send, courier: Courier, table_id: str
) -> None:
    websocket, wire = WebSocket(scope, receive, send), wire_of(scope)
    node, limits, query = await node_of(websocket), limits_of(websocket), websocket.query_params
    try:
        player = await known_player(websocket)
        limits.spend(CONNECTIONS, player.id)
        room = await node.rooms.open(table_id)
        seat_at(room.table, player)
        if not re.match(ENTROPY_PATTERN, query.get("entropy", "")):
            raise RefusedError("malformed", "entropy must be up to 64 lower-case hex digits.")
        with limits.holding(SOCKETS, player.id), metrics.SOCKETS.track_inprogress():
            await websocket.accept()
            outbox = Outbox(wire, courier, on_stall=lambda: reader.cancel())
            socket = SeatSocket(node, room, player, outbox, limits)
            # In a task of its own, waking for a frame doesn't descend through every caller.
            reader: asyncio.Task[None] = asyncio.create_task(_serve(websocket, receive, socket))
            try:
                await asyncio.wait([reader])
            finally:
                reader.cancel()
                await socket.leave()
            if not reader.cancelled():
                reader.result()
    except (RefusedError, StoreError) as error:
        await websocket.send_denial_response(explain(websocket, error))
    except WebSocketDisconnect:
        pass  # The client gave up during the handshake.


async def _serve(websocket: WebSocket, receive: Receive, socket: SeatSocket) -> None:
    query = websocket.query_params
    try:
        await socket.arrive(query.get("commitment", ""), query.get("entropy", ""))
        while (message := await receive())["type"] == "websocket.receive":
            await socket.answer(message.get("text"))
    except StoreError:
        # We can't say whether the move was saved. Sending it again with the same id settles that.
        with suppress(WebSocketDisconnect, RuntimeError):
            await websocket.close(_TRY_AGAIN_LATER, "The database is unavailable.")


def _read(text: str | None) -> MoveFrame:
    if text is None:
        raise MalformedError("Send text frames.")
    if len(text) > MAX_FRAME_LENGTH:
        raise MalformedError(f"A frame can have at most {MAX_FRAME_LENGTH} characters.")
    try:
        return _decode_move(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise MalformedError(f'Send {{"id", "step", "move"}} as JSON. {error}') from None


def _id_in(text: str) -> str | None:
    """The id of a frame that is otherwise unreadable, if it has one."""
    if len(text) <= MAX_FRAME_LENGTH:
        with suppress(msgspec.DecodeError, RecursionError):
            return msgspec.json.decode(text, type=_Identified).id
    found = _LEADING_ID.match(text[:MAX_FRAME_LENGTH])
    return found[1] if found else None
