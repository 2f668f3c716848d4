"""The site's address, as its players reach it."""

from typing import NamedTuple

import segno
from markupsafe import Markup
from starlette.requests import HTTPConnection

from undercut.web.origins import is_on_host, origin_of


class Addresses(NamedTuple):
    """What the server was told, or found out, at its start."""

    # From `--public-url`.
    public: str | None
    # Where other devices can reach a site that its owner sees as localhost.
    network: str | None


def addresses_of(connection: HTTPConnection) -> Addresses:
    addresses: Addresses = connection.app.state.addresses
    return addresses


def is_encrypted(connection: HTTPConnection) -> bool:
    """The browser's own headers show TLS even behind a proxy that we don't trust."""
    headers = connection.headers
    referer = headers.get("referer", "")
    came_from = referer if is_on_host(referer, headers.get("host", "")) else ""
    seen_as = headers.get("origin") or came_from
    return connection.url.scheme == "https" or seen_as.startswith("https:")


def site_url(connection: HTTPConnection, path: str) -> str:
    if public := addresses_of(connection).public:
        return public + path
    # Believing this of anyone is harmless: it shapes only the links that they get back.
    forwarded = connection.headers.get("x-forwarded-proto", "").startswith("https")
    scheme = "https" if forwarded or is_encrypted(connection) else "http"
    used = f"{scheme}://{connection.url.netloc}"
    return (origin_of(used) or used) + path


def page_origin(connection: HTTPConnection) -> str:
    """Of the page that posted. Only the site's own addresses count, whatever a program claims."""
    origin, public = connection.headers.get("origin", ""), addresses_of(connection).public
    is_ours = is_on_host(origin, connection.headers.get("host", "")) and not public
    return (origin_of(origin) if is_ours else None) or site_url(connection, "")


def shareable_url(connection: HTTPConnection, path: str) -> str:
    """For another device, to which `localhost` would mean itself."""
    public, network = addresses_of(connection)
    if network and not public and _is_from_this_machine(connection):
        return network + path
    return site_url(connection, path)


def qr_code(url: str) -> Markup:
    try:
        code = segno.make_qr(url)
    except segno.DataOverflowError:
        return Markup()
    return Markup(code.svg_inline(omitsize=True, light="#fff", border=3))


def _is_from_this_machine(connection: HTTPConnection) -> bool:
    """Not through a proxy or into a container, whose own address is no use to a phone."""
    url, server, client = connection.url, connection.scope.get("server"), connection.client
    if url.hostname not in ("localhost", "127.0.0.1", "::1") or not (server and client):
        return False
    peer = client.host.removeprefix("::ffff:")
    return (url.port or 80) == server[1] and peer in ("127.0.0.1", "::1")
