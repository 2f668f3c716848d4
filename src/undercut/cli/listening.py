"""Runs an app on a port, tuned for many sockets."""

import errno
import os
import socket
import sys
from contextlib import suppress
from ipaddress import IPv4Network, ip_network

import uvicorn
from starlette.types import ASGIApp

from undercut.cli.collector import Collector
from undercut.cli.failure import CommandError
from undercut.cli.request_timer import timed_app, timed_protocol
from undercut.web.socket.wire import Wire

# A frame up to this size gets a coded error. A larger one closes the socket with 1009.
_MAX_SOCKET_BYTES = 2**20
_BACKLOG = 4096
_SEND_BUFFER = 128 * 1024
_FILES = 65_536


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        takes_both = host == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server(
            (host, port), family=family, backlog=_BACKLOG, dualstack_ipv6=takes_both
        )
    except (OSError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        if number == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is already in use. Choose another with --port."
            ) from None
        cause = os.strerror(number) if number > 0 else "no such address"
        raise CommandError(f"Can't listen on {host}:{port}: {cause}.") from None
    # Sockets inherit these. They bound, and then free, what a stalled reader can tie up.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 60_000)
    return listener


def run_app(app: ASGIApp, listener: socket.socket, proxies: list[str]) -> None:
    """On SIGTERM, sockets close with 1012, moves under way are committed, and the node leaves."""
    config = uvicorn.Config(
        timed_app(app),
        interface="asgi3",
        http=timed_protocol(),
        ws=Wire,
        ws_max_size=_MAX_SOCKET_BYTES,
        # Deflate nearly doubles the cost of a move and the memory of a socket.
        ws_per_message_deflate=False,
        # Pings keep a proxy from closing an idle socket, and find one that has silently died.
        ws_ping_interval=15,
        ws_ping_timeout=15,
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=bool(proxies),
        forwarded_allow_ips=[*proxies, *_as_ipv6(proxies)],
        timeout_graceful_shutdown=10,
        backlog=_BACKLOG,
        callback_notify=Collector(lambda: len(server.server_state.connections)).tidy,
        timeout_notify=0,
    )
    server: uvicorn.Server = uvicorn.Server(config)
    _make_room_for_a_crowd()
    with suppress(KeyboardInterrupt):
        server.run([listener])


def _as_ipv6(proxies: list[str]) -> list[str]:
    """How IPv4 proxies appear to a socket that listens on both families."""
    return [
        f"::ffff:{network.network_address}/{96 + network.prefixlen}"
        for network in map(ip_network, proxies)
        if isinstance(network, IPv4Network)
    ]


def _make_room_for_a_crowd() -> None:
    if sys.platform != "win32":
        import resource

        allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = _FILES if ceiling < 0 else min(_FILES, ceiling)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), ceiling))
