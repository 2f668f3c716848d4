"""A watcher's socket. It needs no token, and has no part in the game."""

import asyncio

from fastapi import WebSocket

from undercut.cluster import metrics
from undercut.protocol.frames import Pong, Refusal, encode_frame
from undercut.table.refusal import RefusedError
from undercut.web.identity import services_of
from undercut.web.limits import FRAMES, WATCHING, address_of, limits_of, spend_by_address
from undercut.web.socket.outbox import Flusher, Outbox
from undercut.web.socket.reading import PING, id_in
from undercut.web.socket.wire import Wire

# Less than a player's, since there can be thousands of them.
_MOST_UNREAD_BYTES = 64 * 1024


async def watch(websocket: WebSocket, wire: Wire, flusher: Flusher, table_id: str) -> None:
    spend_by_address(websocket, WATCHING)
    attendance = (await services_of(websocket)).attendance
    room = await attendance.room_to_watch(table_id)
    with (
        limits_of(websocket).watching_from(address_of(websocket)),
        metrics.WATCHERS.track_inprogress(),
    ):
        await websocket.accept()
        outbox = Outbox(wire, flusher, lambda: reader.cancel(), _MOST_UNREAD_BYTES)
        reader: asyncio.Task[None] = asyncio.create_task(_answer(websocket, outbox))
        try:
            with attendance.watching(room, outbox):
                await asyncio.wait([reader])
        finally:
            reader.cancel()
            outbox.close()


async def _answer(websocket: WebSocket, outbox: Outbox) -> None:
    """Ends when the watcher leaves, or floods us."""
    while (message := await websocket.receive())["type"] == "websocket.receive":
        try:
            limits_of(websocket).spend(FRAMES, f"watcher {id(outbox)}")
        except RefusedError:
            return
        if (text := message.get("text") or "") == PING:
            outbox.put(encode_frame(Pong()))
        else:
            outbox.put(encode_frame(Refusal(id_in(text), "forbidden", "A watcher can't move.")))
