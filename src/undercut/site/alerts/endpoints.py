"""Where the site is willing to send alerts. A browser names the address, so anyone could."""

import re

# Of Chrome and Chromium, Firefox, Safari, and Edge.
_KNOWN = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com)"
)
# Strict, so that no other parser could read a different host in it.
_ENDPOINT = re.compile(r"(https?://[^/]+)/[!-~]{1,2000}")


def service_of(endpoint: str, also: str | None = None) -> str | None:
    """Its origin, if that is a known push service or the one that the site's host has added."""
    found = _ENDPOINT.fullmatch(endpoint)
    return found[1] if found and (found[1] == also or _KNOWN.fullmatch(found[1])) else None
