"""Records, replays and reviews. Whoever has a table's link may see its finished deals."""

from collections.abc import AsyncIterator

import msgspec
from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse

from undercut.live.node import Node
from undercut.records.game import GameRecord
from undercut.records.lines import MAX_RECORD_BYTES
from undercut.web import limits
from undercut.web.identity import ThisNode, Visitor
from undercut.web.rendering import render, render_json
from undercut.web.sharing import shareable_url

router = APIRouter(include_in_schema=False)


@router.api_route("/t/{id}/replay", methods=["GET", "HEAD"])
async def replay_page(id: str, request: Request, node: ThisNode, player: Visitor) -> Response:
    table = await node.table(id)
    seat = (player and table.seat_of(player.id)) or 0
    return render(
        "replay.html", table=table, seat=seat, url=shareable_url(request, request.url.path)
    )


@router.get("/open")
async def open_page() -> Response:
    return render("replay.html", table=None, seat=0, max_bytes=MAX_RECORD_BYTES)


@router.get("/page/tables/{id}/replay", dependencies=[limits.by_address(limits.RECORDS)])
async def table_replay(id: str, node: ThisNode) -> Response:
    return render_json(await node.study.replay(await node.study.game_at(await node.table(id))))


@router.get("/page/tables/{id}/review", dependencies=[limits.by_address(limits.REVIEWS)])
async def table_review(id: str, node: ThisNode) -> Response:
    return _streamed_review(node, await node.study.game_at(await node.table(id)), id)


@router.post("/page/records/replay", dependencies=[limits.by_address(limits.RECORDS)])
async def record_replay(request: Request, node: ThisNode) -> Response:
    return render_json(await node.study.replay(await node.study.read(await request.body())))


@router.post("/page/records/review", dependencies=[limits.by_address(limits.REVIEWS)])
async def record_review(request: Request, node: ThisNode) -> Response:
    return _streamed_review(node, await node.study.read(await request.body()), None)


def _streamed_review(node: Node, game: GameRecord, table_id: str | None) -> Response:
    """A line of JSON for each deal as it is done, so that the page can show progress."""

    async def lines() -> AsyncIterator[bytes]:
        async for review in node.study.reviews(game, table_id):
            yield msgspec.json.encode(review) + b"\n"

    unbuffered = {"Content-Encoding": "identity", "X-Accel-Buffering": "no"}
    return StreamingResponse(lines(), media_type="application/x-ndjson", headers=unbuffered)
