import asyncio
import gc
import json
import socket
import time
import weakref

import uvicorn
from starlette.websockets import WebSocket
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from websockets.asyncio.client import connect
from websockets.frames import Frame, Opcode

from tests.client import Player
from undercut.web.socket.wire import Wire, wire_of


async def test_a_closed_socket_is_freed_without_a_collection():
    freed = asyncio.Event()

    async def app(scope, receive, send):
        weakref.finalize(wire_of(scope).conn, freed.set)
        await WebSocket(scope, receive, send).accept()
        await receive()

    listener = socket.create_server(("127.0.0.1", 0))
    server = uvicorn.Server(uvicorn.Config(app, ws=Wire, lifespan="off", log_config=None))
    serving = asyncio.create_task(server.serve([listener]))
    gc.collect()
    gc.disable()
    try:
        async with connect(f"ws://127.0.0.1:{listener.getsockname()[1]}"):
            assert not freed.is_set()
        await asyncio.wait_for(freed.wait(), 10)
        assert HttpToolsProtocol not in map(type, gc.get_objects())
    finally:
        gc.enable()
        server.should_exit = True
        await serving


def test_messages_are_read_rightly_however_their_bytes_arrive(server):
    def frame(payload, opcode=Opcode.TEXT, fin=True):
        return Frame(opcode, payload.encode(), fin).serialize(mask=True)

    def move(name):
        return json.dumps({"id": name, "step": 99, "move": "draw"}, ensure_ascii=False)

    # Its payload, sent apart from its head, looks just like a whole frame.
    inner = frame(move("smuggled"))
    outer = bytes([0x82, 0x80 | len(inner), 0, 0, 0, 0])
    player, whole = Player(server), frame(move("cut"))
    for pieces, ids in [
        ([frame(move("é")), frame("", Opcode.PING), frame(move("x" * 100))], ["é", "x" * 100]),
        ([frame(move("a")) + frame(move("b"))], ["a", "b"]),
        ([whole[:1], whole[1:9], whole[9:]], ["cut"]),
        ([frame(move("c")[:9], fin=False), frame(move("c")[9:], Opcode.CONT)], ["c"]),
        ([outer, inner], [None]),
    ]:
        seat = player.sit(player.create())
        for piece in (*pieces, frame(move("last"))):
            seat.socket.socket.sendall(piece)
            time.sleep(0.05)
        assert [seat.receive()["id"] for _ in range(len(ids) + 1)] == [*ids, "last"]
