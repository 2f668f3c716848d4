"""Routes for whoever runs the site."""

from fastapi import APIRouter, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from undercut.table.refusal import RefusedError
from undercut.web.errors import Problem
from undercut.web.identity import Site

router = APIRouter()


@router.head("/healthz", include_in_schema=False)
@router.get("/healthz", responses={503: {"model": Problem}})
async def health(site: Site) -> dict[str, str]:
    """200 while this node's heartbeats are being written to the database."""
    if not site.membership.healthy:
        raise RefusedError("unavailable", "The database can't be written.")
    return {"status": "ok"}


@router.get("/metrics", include_in_schema=False)
async def metrics() -> Response:
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)
