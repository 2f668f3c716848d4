"""Pages from templates, with every value escaped, and JSON for their scripts."""

import msgspec
from fastapi.responses import HTMLResponse, Response
from jinja2 import Environment, PackageLoader, StrictUndefined

templates = Environment(
    loader=PackageLoader("undercut.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


def render(template: str, status: int = 200, **values: object) -> HTMLResponse:
    page = templates.get_template(template).render(values)
    return HTMLResponse(page, status, {"Cache-Control": "no-store"})


def render_json(value: object) -> Response:
    return Response(msgspec.json.encode(value), media_type="application/json")
