"""Scripts, styles and pictures. Their address names their contents, so browsers may keep them."""

import mimetypes
import re
from hashlib import sha256
from pathlib import Path

from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

_FOLDER = Path(__file__).with_name("static")
_EDITION = sha256(b"".join(map(Path.read_bytes, sorted(_FOLDER.rglob("*.*"))))).hexdigest()[:12]
_ANY_EDITION = re.compile(r"^[0-9a-f]{12}[/\\]")
_WORKER = str(Path("js/offline/worker.js"))

ASSETS = f"/static/{_EDITION}"


class Assets(StaticFiles):
    def __init__(self) -> None:
        super().__init__(directory=_FOLDER)
        # Some Windows registries call JavaScript text/plain, which browsers refuse to run.
        mimetypes.add_type("text/javascript", ".js")
        mimetypes.add_type("application/manifest+json", ".webmanifest")

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(_ANY_EDITION.sub("", path), scope)
        # During an upgrade, a page from one release may ask a node of another.
        is_ours = path.startswith(_EDITION)
        response.headers["Cache-Control"] = "max-age=31536000, immutable" if is_ours else "no-cache"
        if path.endswith(_WORKER):
            response.headers["Service-Worker-Allowed"] = "/"
        return response
