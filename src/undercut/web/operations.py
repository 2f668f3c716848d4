"""Routes for whoever runs the site."""

from fastapi import APIRouter, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from undercut.table.commands import RefusedError
from undercut.web.errors import Problem
from undercut.web.identity import ThisNode

router = APIRouter()


@router.get("/healthz", responses={503: {"model": Problem}})
async def health(node: ThisNode) -> dict[str, str]:
    """200 while this node's heartbeats are being written to the database."""
    if not node.roster.healthy:
        raise RefusedError("unavailable", "The database can't be written.")
    return {"status": "ok"}


@router.get("/metrics", include_in_schema=False)
async def metrics() -> Response:
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)
