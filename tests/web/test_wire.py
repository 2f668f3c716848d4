import asyncio
import gc
import socket
import weakref

import uvicorn
from starlette.websockets import WebSocket
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from websockets.asyncio.client import connect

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
