"""Links that are meant for another device."""

import segno
from fastapi import Request
from markupsafe import Markup


def shareable_url(request: Request, path: str) -> str:
    is_local = request.url.hostname in ("localhost", "127.0.0.1", "::1")
    origin = (is_local and request.app.state.network_url) or str(request.base_url).rstrip("/")
    return f"{origin}{path}"


def qr_code(url: str) -> Markup:
    try:
        code = segno.make_qr(url)
    except segno.DataOverflowError:
        return Markup()
    return Markup(code.svg_inline(omitsize=True, light="#fff", border=3))
