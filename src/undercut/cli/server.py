"""Picks the adapters, wires them to the site, and runs it."""

import socket
from ipaddress import ip_network

import ifaddr

from undercut.bus.interface import Bus
from undercut.bus.local import LocalBus
from undercut.cli.directions import directions, network_url
from undercut.cli.failure import CommandError
from undercut.cli.listening import listen, run_app
from undercut.cli.logs import configure_logs
from undercut.cli.options import ServeOptions
from undercut.live.node import Node
from undercut.store.errors import StoreError
from undercut.store.store import Store
from undercut.web.app import create_app
from undercut.web.limits import Limits


def run_server(options: ServeOptions) -> None:
    configure_logs()
    bus, proxies = _bus(options.redis), _proxies(options.trusted_proxies)
    listener = listen(options.host, options.port)
    port = listener.getsockname()[1]
    try:
        store = Store(options.database)
    except StoreError as error:
        raise CommandError(error) from None
    # Containers can share a host name, but not a network address as well.
    addresses = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    address = f"{socket.gethostname()} {addresses} {options.host}:{port}"
    node = Node(store, bus, address, options.grace, options.bot_delay)
    app = create_app(node, Limits(options.rate_limits), network_url(options.host, port))
    print(directions(options.host, port), flush=True)
    run_app(app, listener, proxies)


def _bus(url: str | None) -> Bus:
    if not url:
        return LocalBus()
    try:
        from undercut.bus.redis import RedisBus

        return RedisBus(url)
    except ImportError:
        raise CommandError('Redis needs the cluster extra: pip install ".[cluster]"') from None
    except ValueError:
        raise CommandError("--redis must be a URL like redis://HOST:6379.") from None


def _proxies(given: str | None) -> list[str]:
    try:
        return [
            str(ip_network(text, strict=False)) for text in (given or "").replace(",", " ").split()
        ]
    except ValueError as error:
        raise CommandError(f"--trusted-proxy: {error}.") from None
