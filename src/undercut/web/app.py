"""The site, assembled."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from fastapi import FastAPI, Response
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles

from undercut.live.node import Node
from undercut.web import api, calculator, games, history, operations, pages, socket, table_actions
from undercut.web.errors import explain_errors
from undercut.web.guard import Guard
from undercut.web.limits import Limits


class _Assets(StaticFiles):
    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        # Modules from two releases must never run together.
        response.headers["Cache-Control"] = "no-cache"
        return response


def create_app(node: Node, limits: Limits, network_url: str | None) -> FastAPI:
    """`network_url` is where other devices can reach a site that its owner sees as localhost."""

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        await node.start()
        yield
        await node.close()

    # Some Windows registries call JavaScript text/plain, which browsers refuse to run.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("application/manifest+json", ".webmanifest")
    app = FastAPI(
        title="Undercut",
        version="1",
        lifespan=lifespan,
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    app.state.node = node
    app.state.limits = limits
    app.state.network_url = network_url
    for module in (api, pages, table_actions, calculator, games, history, operations):
        app.include_router(module.router)
    app.mount("/static", _Assets(packages=[("undercut.web", "static")]))
    explain_errors(app)
    app.add_middleware(GZipMiddleware, compresslevel=6)
    app.add_middleware(socket.SeatSockets)
    app.add_middleware(Guard)
    return app
