"""Who can connect, and for how long a connection may say nothing."""

import resource
import socket
import time
from contextlib import ExitStack, suppress

import httpx
import pytest

from tests.client import Player
from tests.server import Server, wait_until

HEALTH = b"GET /healthz HTTP/1.1\r\nHost: here\r\n\r\n"
UNFINISHED = b"GET / HTTP/1.1\r\nHost: here\r\nX-Slow: "
NO_BODY = b"POST /page/records/replay HTTP/1.1\r\nHost: here\r\nContent-Length: 900\r\n\r\n"


def is_closed(connection):
    connection.setblocking(False)
    try:
        while connection.recv(4096):
            pass
    except BlockingIOError:
        return False
    except ConnectionError:
        pass
    return True


def limit_descriptors():
    resource.setrlimit(resource.RLIMIT_NOFILE, (1024, 1024))


def test_slow_and_silent_connections_are_closed_but_not_an_open_socket(tmp_path):
    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, 2048), ceiling))
    with Server(tmp_path, preexec_fn=limit_descriptors) as server, ExitStack() as stack:

        def connect(first=b""):
            connection = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            connection.sendall(first)
            return connection

        player = Player(server)
        seat = player.sit(player.create())
        kept_alive = connect(HEALTH)
        assert kept_alive.recv(4096).startswith(b"HTTP/1.1 200")
        kept_alive.sendall(UNFINISHED)
        opened = time.monotonic()
        dripping = [kept_alive, connect(UNFINISHED), connect(NO_BODY)]
        stalled = [connect(UNFINISHED), connect(NO_BODY), connect()]
        crowd = [connect() for _ in range(1100)]

        def are_all_closed():
            for connection in dripping:
                with suppress(OSError):
                    connection.send(b"a")
            time.sleep(0.2)
            return all(map(is_closed, [*dripping, *stalled, *crowd]))

        wait_until(are_all_closed, 40)
        assert time.monotonic() - opened > 9
        assert server.is_healthy()
        assert seat.socket.ping().wait(20)


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="This machine has no IPv6.")
def test_every_ipv6_address_includes_ipv4_and_its_proxies(tmp_path):
    with Server(tmp_path, "--host", "::", "--trusted-proxy", "127.0.0.1") as server:
        for host, is_proxy in (("127.0.0.1", True), ("[::1]", False)):
            made = httpx.post(
                f"http://{host}:{server.port}/play",
                data={"opponent": "friend"},
                headers={"X-Forwarded-Proto": "https"},
                trust_env=False,
            )
            assert ("secure" in made.headers["set-cookie"].lower()) == is_proxy
