"""What the limit on requests must leave alone, with a short limit and a small app."""

import asyncio
import gc
import socket
import weakref

import pytest
import uvicorn

from undercut.cli.request_timer import timed_app, timed_protocol

LIMIT = 1.0
REQUEST = b"POST %b HTTP/1.1\r\nHost: here\r\nContent-Length: %d\r\n\r\n"


async def app(scope, receive, send):
    while (await receive()).get("more_body"):
        pass
    # As a streamed response does, to hear of a hang-up.
    listening = asyncio.create_task(receive())
    await send({"type": "http.response.start", "status": 200})
    if scope["path"] == "/slow":
        await asyncio.sleep(1.5 * LIMIT)
    await send({"type": "http.response.body", "body": b"done"})
    await listening


@pytest.fixture
async def site():
    """Its address, and a weak reference to all that was made for each request's connection."""
    made = []

    def watched(scope, receive, send):
        made.extend(map(weakref.ref, scope["state"].values()))
        return timed_app(app)(scope, receive, send)

    settings = {"interface": "asgi3", "lifespan": "off", "log_config": None}
    server = uvicorn.Server(uvicorn.Config(watched, http=timed_protocol(LIMIT), **settings))
    listener = socket.create_server(("127.0.0.1", 0))
    serving = asyncio.create_task(server.serve([listener]))
    yield listener.getsockname(), made
    server.should_exit = True
    await serving


async def test_a_slow_response_is_not_cut_even_behind_another(site):
    reader, writer = await asyncio.open_connection(*site[0])
    writer.write(REQUEST % (b"/", 0) + REQUEST % (b"/slow", 0))
    assert (await reader.read()).count(b"done") == 2
    writer.close()


async def test_a_slow_upload_that_keeps_coming_is_not_cut(site):
    reader, writer = await asyncio.open_connection(*site[0])
    writer.write(REQUEST % (b"/", 15_000))
    for _ in range(3):
        writer.write(b"a" * 5000)
        await asyncio.sleep(0.75 * LIMIT)
    assert b"done" in await reader.read()
    writer.close()


async def test_a_closed_connection_is_freed_without_a_collection(site):
    address, made = site
    gc.disable()
    try:
        reader, writer = await asyncio.open_connection(*address)
        writer.write(REQUEST % (b"/", 0))
        await reader.read()
        writer.close()
        async with asyncio.timeout(10):
            while any(each() for each in made):  # noqa: ASYNC110
                await asyncio.sleep(0.02)
    finally:
        gc.enable()
    assert made
