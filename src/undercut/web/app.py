"""The site, assembled."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware

from undercut.live.node import Node
from undercut.web import api, calculator, games, history, operations, pages, socket, table_actions
from undercut.web.assets import Assets
from undercut.web.errors import explain_errors
from undercut.web.guard import Guard
from undercut.web.limits import Limits


def create_app(node: Node, limits: Limits, network_url: str | None) -> FastAPI:
    """`network_url` is where other devices can reach a site that its owner sees as localhost."""

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        await node.start()
        yield
        await node.close()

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
    app.mount("/static", Assets())
    explain_errors(app)
    app.add_middleware(GZipMiddleware, compresslevel=6)
    app.add_middleware(socket.SeatSockets)
    app.add_middleware(Guard)
    return app
