"""Tells whoever starts the server where to go."""

from ipaddress import ip_address

import ifaddr

_EVERY_ADDRESS = ("0.0.0.0", "::", "")
_ONLY_HERE = ("127.0.0.1", "localhost", "::1")


def network_url(host: str, port: int) -> str | None:
    """Where a phone on the same network would find a server that listens on every address."""
    if host not in _EVERY_ADDRESS:
        return None
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips]
    usable = [
        text
        for text in found
        if isinstance(text, str)
        and not (ip_address(text).is_loopback or ip_address(text).is_link_local)
    ]
    # Home routers hand out 192.168; 172 is more often a container's bridge.
    usable.sort(key=lambda text: (not text.startswith("192.168."), text.startswith("172.")))
    return f"http://{usable[0]}:{port}" if usable else None


def directions(host: str, port: int, public_url: str | None) -> str:
    name = "localhost" if host in _EVERY_ADDRESS else f"[{host}]" if ":" in host else host
    lines = [f"Undercut is at http://{name}:{port}"]
    if public_url:
        lines.append(f"Players' links will use {public_url}")
    elif shared := network_url(host, port):
        lines.append(f"On a phone on the same network, open {shared}")
    elif host in _ONLY_HERE:
        lines.append("To let a phone on the same network in, add --host 0.0.0.0")
    return "\n".join([*lines, "Press Ctrl+C to stop."])
