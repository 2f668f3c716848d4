"""The shipped nginx set-up, under a crowd and in front of a frozen or slow node."""

import asyncio
import re
import signal
import ssl
import time
from types import SimpleNamespace

import httpx
from websockets.asyncio.client import connect

from tests.client import Player
from tests.nginx import CONFIG, nginx
from tests.server import Server

UNVERIFIED = ssl.create_default_context()
UNVERIFIED.check_hostname, UNVERIFIED.verify_mode = False, ssl.CERT_NONE


async def test_it_carries_more_sockets_than_stock_nginx(server, tmp_path):
    player, sockets = Player(server), []
    options = {"ssl": UNVERIFIED, "additional_headers": player.headers, "proxy": None}
    options |= {"max_queue": None, "open_timeout": 60}
    with nginx(tmp_path, [server, server]) as site:
        address = f"wss://127.0.0.1:{site.port}/api/v1/tables/{player.create()}/socket"
        try:
            for _ in range(9):
                batch = (connect(address, **options) for _ in range(50))
                sockets += await asyncio.gather(*batch)
            for socket in sockets:
                assert '"view"' in await socket.recv()
                await (await socket.ping())
        finally:
            await asyncio.gather(*(socket.close() for socket in sockets))


def test_one_worker_has_room_for_10_000_sockets():
    for setting in ("worker_connections", "worker_rlimit_nofile"):
        assert int(re.search(rf"{setting} (\d+);", CONFIG.read_text())[1]) > 2 * 10_000


def test_pages_load_past_a_frozen_node_and_no_log_holds_a_link(server, tmp_path, capfd):
    table = Player(server).create()
    with (
        Server(tmp_path / "frozen") as frozen,
        nginx(tmp_path, [frozen, server]) as site,
        httpx.Client(base_url=site.url, verify=False, timeout=10) as browser,
    ):
        frozen.process.send_signal(signal.SIGSTOP)
        started = time.monotonic()
        # A page and its files come one after another, and together must wait only once.
        for _ in range(6):
            assert browser.get(f"/t/{table}").status_code == 200
        assert time.monotonic() - started < 10
    logs = capfd.readouterr().err + "".join(log.read_text() for log in tmp_path.glob("*.log"))
    assert f":{frozen.port}" in logs
    assert table not in logs


async def test_slow_answers_outlast_the_limit_on_pages(tmp_path):
    async def answer_slowly(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        await asyncio.sleep(5.5)
        writer.write(b"HTTP/1.1 204 No Content\r\n\r\n")
        writer.close()

    slow = [
        ("GET", "/api/v1/tables/x/socket"),
        ("GET", "/page/tables/x/review"),
        ("POST", "/page/tables/x/hint"),
        ("GET", "/games/export"),
        ("POST", "/games/delete"),
    ]
    async with await asyncio.start_server(answer_slowly, "127.0.0.1", 0) as listener:
        node = SimpleNamespace(port=listener.sockets[0].getsockname()[1])
        with nginx(tmp_path, [node, node]) as site:
            async with httpx.AsyncClient(base_url=site.url, verify=False, timeout=30) as client:
                answers = await asyncio.gather(*(client.request(*each) for each in slow))
    assert [answer.status_code for answer in answers] == [204] * len(slow)
