"""Pages from templates, with every value escaped, and JSON for their scripts."""

from datetime import UTC, datetime

import msgspec
from fastapi.responses import HTMLResponse, Response
from jinja2 import Environment, PackageLoader, StrictUndefined

from undercut.bots.levels import BOT_NAMES, DEFAULT_LEVEL, LEVELS
from undercut.rules.settings import NUMBER_SETTINGS, PRESETS, SWITCHES
from undercut.rules.wording import describe, differences, outline, rules_title
from undercut.site.players.names import is_default_name
from undercut.table.tags import person_key, tag_of
from undercut.table.wording import seat_name
from undercut.web.assets import ASSETS
from undercut.web.naming import names_of

_PRIVATE = {"Cache-Control": "no-store"}

templates = Environment(
    loader=PackageLoader("undercut.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.filters["name"] = seat_name
templates.filters["tag"] = tag_of
templates.filters["key"] = person_key
templates.filters["day"] = lambda seconds: datetime.fromtimestamp(seconds, UTC).date().isoformat()
templates.globals.update(
    assets=ASSETS,
    levels=LEVELS,
    bot_names=BOT_NAMES,
    default_level=DEFAULT_LEVEL,
    is_default_name=is_default_name,
    names_of=names_of,
    presets=PRESETS,
    number_settings=NUMBER_SETTINGS,
    switches=SWITCHES,
    describe=describe,
    differences=differences,
    outline=outline,
    rules_title=rules_title,
)


def render(template: str, status: int = 200, **values: object) -> HTMLResponse:
    page = templates.get_template(template).render(values)
    return HTMLResponse(page, status, _PRIVATE)


def render_json(value: object) -> Response:
    return Response(msgspec.json.encode(value), 200, _PRIVATE, "application/json")
