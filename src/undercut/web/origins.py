"""Origins, such as `https://gin.example.org`, in the one spelling that can be compared."""

from urllib.parse import urlsplit

_DEFAULT_PORTS = {"http": 80, "https": 443}


def origin_of(url: str) -> str | None:
    """None for anything that isn't a web address."""
    try:
        parts = urlsplit(url)
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        return None
    if parts.scheme not in _DEFAULT_PORTS or not host or " " in host:
        return None
    name = f"[{host}]" if ":" in host else host
    is_default = port in (None, _DEFAULT_PORTS[parts.scheme])
    return f"{parts.scheme}://{name}" if is_default else f"{parts.scheme}://{name}:{port}"


def is_on_host(url: str, host: str) -> bool:
    """Whether a `Host` header names this address. It has no scheme, so it takes the address's."""
    origin = origin_of(url)
    return origin is not None and origin == origin_of(f"{origin.partition(':')[0]}://{host}")
