"""The queue: for programs, and for the pages that search while a player does something else."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Body, Request, Response
from pydantic import BaseModel, Field

from undercut.web import limits
from undercut.web.cookie_check import cookie_detour
from undercut.web.errors import PROBLEMS
from undercut.web.guests import named, to_page
from undercut.web.identity import WITH_TOKEN, KnownPlayer, Site, Visitor
from undercut.web.rendering import render, render_json
from undercut.web.streaming import while_connected

router = APIRouter()
_AS_QUEUE = limits.by_player(limits.QUEUE)
_api = APIRouter(prefix="/api/v1/queue", responses=PROBLEMS, dependencies=[WITH_TOKEN, _AS_QUEUE])
_pages = APIRouter(include_in_schema=False)
# A page's pause between requests is kept here, since a hidden tab's timers can be a minute late.
_PAUSE = 1.0


class InQueue(BaseModel):
    """Where a player stands in the queue."""

    table: Annotated[str | None, Field(description="Their rated game, until it is over.")]
    waiting: Annotated[int, Field(description="How many others are waiting.")]
    barred_for: Annotated[
        float, Field(description="Seconds that they must wait, for abandoning games.")
    ]


@_api.post("")
async def join_queue(site: Site, player: KnownPlayer) -> InQueue:
    """Joins the queue, or stays in it. Ask every few seconds: after 15 of silence you have left.

    A player may ask 120 times at once, then 240 times a minute.
    """
    place = await site.matchmaker.ask(player)
    return InQueue(
        table=place.table_id, waiting=place.others_waiting, barred_for=round(place.barred_for, 1)
    )


@_api.delete("", status_code=204)
async def leave_queue(site: Site, player: KnownPlayer) -> None:
    """A game that you have already been given stays yours."""
    await site.matchmaker.leave(player)


@_pages.post("/search")
async def begin_search(request: Request, site: Site, player: Visitor) -> Response:
    """The page joins the queue, so that nobody is paired whose page never loads."""
    if player is None and (detour := cookie_detour(request, back_to="/")):
        return detour
    _, token = await named(request, site.accounts, player, "")
    return to_page(request, "/search#begin", token)


@_pages.get("/search", dependencies=[limits.by_address(limits.RECORDS)])
async def search_page(site: Site, player: Visitor) -> Response:
    rating = await site.rater.of_player(player) if player else None
    return render("search.html", player=player, rating=rating, crowd=await site.activity.crowd())


@_pages.post("/page/search", dependencies=[_AS_QUEUE])
async def search(
    request: Request,
    site: Site,
    player: KnownPlayer,
    pause: Annotated[bool, Body()] = False,
    offered: Annotated[str | None, Body()] = None,
) -> Response:
    if pause:
        await while_connected(request, asyncio.sleep(_PAUSE))
    return render_json(await site.search.ask(player, offered))


@_pages.post("/page/search/stop", dependencies=[_AS_QUEUE])
async def stop_search(site: Site, player: KnownPlayer) -> None:
    await site.search.stop(player)


router.include_router(_api)
router.include_router(_pages)
