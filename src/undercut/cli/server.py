"""Picks the adapters, wires them to the site, and runs it."""

import errno
import os
import socket

import uvicorn

from undercut.bus.local import LocalBus
from undercut.cli.directions import directions, network_url
from undercut.cli.failure import CommandError
from undercut.cli.options import ServeOptions
from undercut.live.node import Node
from undercut.store.errors import StoreError
from undercut.store.store import Store
from undercut.web.app import create_app

# A frame up to this size gets a coded error. A larger one closes the socket with 1009.
_MAX_SOCKET_BYTES = 2**20


def run_server(options: ServeOptions) -> None:
    listener = _listen(options.host, options.port)
    port = listener.getsockname()[1]
    try:
        store = Store(options.database)
    except StoreError as error:
        raise CommandError(error) from None
    address = f"{socket.gethostname()}/{options.host}:{port}"
    node = Node(store, LocalBus(), address, options.grace, options.bot_delay)
    config = uvicorn.Config(
        create_app(node, network_url(options.host, port)),
        ws="websockets-sansio",
        ws_max_size=_MAX_SOCKET_BYTES,
        # Deflate nearly doubles the cost of a move and the memory of a socket.
        ws_per_message_deflate=False,
        # Pings keep a proxy from closing an idle socket, and find one that has silently died.
        ws_ping_interval=10,
        ws_ping_timeout=20,
        log_level="warning",
        access_log=False,
        server_header=False,
        proxy_headers=False,
        timeout_graceful_shutdown=5,
    )
    print(directions(options.host, port), flush=True)
    uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=4096)
    except (OSError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        if number == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is already in use. Choose another with --port."
            ) from None
        cause = os.strerror(number) if number > 0 else "no such address"
        raise CommandError(f"Can't listen on {host}:{port}: {cause}.") from None
