import asyncio
import contextlib
from types import SimpleNamespace

from tests.client import Player

# Shorter than the 60 s of common proxies, so that the test needn't think for 90 s.
IDLE_TIMEOUT = 21


async def test_a_long_think_outlasts_a_proxys_idle_timeout(server):
    async def pipe(reader, writer):
        with contextlib.suppress(TimeoutError, ConnectionError):
            while data := await asyncio.wait_for(reader.read(65536), IDLE_TIMEOUT):
                writer.write(data)
        writer.close()

    async def forward(reader, writer):
        upstream_reader, upstream_writer = await asyncio.open_connection("127.0.0.1", server.port)
        await asyncio.gather(pipe(reader, upstream_writer), pipe(upstream_reader, writer))

    player = Player(server)
    async with await asyncio.start_server(forward, "127.0.0.1") as proxy:
        through = SimpleNamespace(port=proxy.sockets[0].getsockname()[1])
        seat = await asyncio.to_thread(player.sit_to_draw, through, {"ping_interval": None})
        await asyncio.sleep(IDLE_TIMEOUT + 2)
        await asyncio.to_thread(seat.play, "draw")
        await asyncio.to_thread(seat.close)
    assert len(seat.view["hand"]) == 11
