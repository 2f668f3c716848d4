"""Picks the adapters, wires them to the site, and runs it."""

import socket
from ipaddress import ip_network
from urllib.parse import urlsplit

import ifaddr

from undercut.bus.interface import Bus
from undercut.bus.local import LocalBus
from undercut.cli.directions import directions, network_url
from undercut.cli.failure import CommandError
from undercut.cli.listening import listen, run_app
from undercut.cli.logs import configure_logs
from undercut.cli.options import ServeOptions
from undercut.cli.upgrading import upgrade_progress
from undercut.cli.wiring import running_site
from undercut.cluster.clock import Clock
from undercut.cluster.node import Node
from undercut.store.errors import StoreError
from undercut.store.store import Store
from undercut.web.addresses import Addresses
from undercut.web.app import create_app
from undercut.web.limits import Limits
from undercut.web.origins import origin_of


def run_server(options: ServeOptions) -> None:
    configure_logs()
    bus, proxies = _bus(options.redis), _proxies(options.trusted_proxies)
    public_url = _public_origin(options.public_url) if options.public_url else None
    push_service = origin_of(options.push_service or "")
    if options.push_service and not push_service:
        raise CommandError("--push-service must be an address like https://push.example.org.")
    listener = listen(options.host, options.port)
    port = listener.getsockname()[1]
    try:
        store = Store(options.database, upgrade_progress())
    except StoreError as error:
        raise CommandError(error) from None
    # Containers can share a host name, but not a network address as well.
    ips = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    node = Node(store, Clock(), f"{socket.gethostname()} {ips} {options.host}:{port}")
    site = running_site(
        store,
        bus,
        node,
        grace=options.grace,
        bot_delay=options.bot_delay,
        is_limited=options.rate_limits,
        push_service=push_service,
    )
    addresses = Addresses(public_url, network_url(options.host, port))
    app = create_app(site, Limits(options.rate_limits), addresses)
    print(directions(options.host, port, public_url), flush=True)
    run_app(app, listener, proxies)


def _public_origin(url: str) -> str:
    origin = origin_of(url)
    if origin is None or "?" in url or "#" in url:
        raise CommandError("--public-url must be an address like https://gin.example.org.")
    if urlsplit(url).path.strip("/"):
        raise CommandError(
            "--public-url can't have a path: Undercut's pages, cookie and API live at the root of"
            " their host. Give it a name of its own, such as https://gin.example.org."
        )
    return origin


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
