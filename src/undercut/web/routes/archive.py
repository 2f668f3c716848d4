"""Records, replays and reviews. Whoever has a table's link may see its finished deals."""

from collections.abc import AsyncIterator

import msgspec
from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse

from undercut.records.lines import MAX_RECORD_BYTES
from undercut.review.report import DealReview
from undercut.web import limits
from undercut.web.addresses import shareable_url
from undercut.web.errors import PROBLEMS
from undercut.web.identity import Site, Visitor
from undercut.web.previews import replay_preview
from undercut.web.rendering import render, render_json
from undercut.web.streaming import streamed, while_connected

router = APIRouter()
_pages = APIRouter(include_in_schema=False)
_AS_RECORD = [limits.by_address(limits.RECORDS)]
_AS_REVIEW = [limits.by_address(limits.REVIEWS)]


@router.get(
    "/api/v1/tables/{id}/record",
    response_class=PlainTextResponse,
    responses=PROBLEMS,
    dependencies=_AS_RECORD,
)
async def table_record(id: str, request: Request, site: Site) -> Response:
    """The finished deals. Never the deal in play."""
    text = await while_connected(request, site.archive.text(await site.archive.table(id)))
    saved_as = {"Content-Disposition": f'inline; filename="undercut-{id}.txt"'}
    return PlainTextResponse(text, headers=saved_as)


@_pages.api_route("/t/{id}/replay", methods=["GET", "HEAD"])
async def replay_page(id: str, request: Request, site: Site, player: Visitor) -> Response:
    table = await site.archive.table(id)
    seat = (player and table.seat_of(player.id)) or 0
    url = shareable_url(request, f"/t/{id}/replay")
    preview = replay_preview(request, table)
    return render("replay.html", table=table, seat=seat, url=url, preview=preview)


@_pages.get("/open")
async def open_page() -> Response:
    return render("replay.html", table=None, seat=0, max_bytes=MAX_RECORD_BYTES)


@_pages.get("/page/tables/{id}/replay", dependencies=_AS_RECORD)
async def table_replay(id: str, request: Request, site: Site) -> Response:
    replaying = site.archive.replay(await site.archive.table(id))
    return render_json(msgspec.Raw(await while_connected(request, replaying)))


@_pages.get("/page/tables/{id}/review", dependencies=_AS_REVIEW)
async def table_review(id: str, request: Request, site: Site) -> Response:
    return await _review_lines(request, site.archive.reviews(await site.archive.table(id)))


@_pages.post("/page/records/replay", dependencies=_AS_RECORD)
async def record_replay(request: Request, site: Site) -> Response:
    replaying = site.uploads.replay(await request.body())
    return render_json(msgspec.Raw(await while_connected(request, replaying)))


@_pages.post("/page/records/review", dependencies=_AS_REVIEW)
async def record_review(request: Request, site: Site) -> Response:
    return await _review_lines(request, site.uploads.reviews(await request.body()))


async def _review_lines(request: Request, reviews: AsyncIterator[DealReview]) -> Response:
    """A line of JSON for each deal as it is done, so that the page can show progress."""
    lines = (msgspec.json.encode(review) + b"\n" async for review in reviews)
    return await streamed(request, lines, "application/x-ndjson", {"Content-Encoding": "identity"})


router.include_router(_pages)
