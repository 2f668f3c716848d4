"""Becoming a player, the page of one's games, and what can be done with them."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field

from undercut.site.players.history import RIVALS_SHOWN
from undercut.site.players.names import MAX_NAME_LENGTH
from undercut.web import limits
from undercut.web.errors import PROBLEMS
from undercut.web.identity import COOKIE, KnownPlayer, Site, Visitor, remember
from undercut.web.rendering import render, render_json
from undercut.web.routes import links
from undercut.web.streaming import streamed, while_connected

router = APIRouter()
_pages = APIRouter(include_in_schema=False)
_AS_NEW_PLAYER = [limits.by_address(limits.PLAYERS)]


class PlayerRequest(BaseModel):
    """What a new player would like to be called."""

    name: Annotated[str, Field(json_schema_extra={"maxLength": MAX_NAME_LENGTH})] = ""


class NewPlayer(BaseModel):
    """A player, with the token that identifies them."""

    id: str
    name: str
    token: str


@router.post("/api/v1/players", status_code=201, responses=PROBLEMS, dependencies=_AS_NEW_PLAYER)
async def create_player(
    body: PlayerRequest, site: Site, request: Request, response: Response
) -> NewPlayer:
    player, token = await site.accounts.create(body.name)
    remember(request, response, token)
    return NewPlayer(id=player.id, name=player.name, token=token)


@_pages.get("/games", dependencies=[limits.by_address(limits.RECORDS)])
async def my_games(
    site: Site, player: Visitor, before: Annotated[str | None, Query(pattern=r"^\w+$")] = None
) -> Response:
    history = await site.history.page(player, before) if player else None
    return render(
        "games.html",
        player=player,
        history=history,
        in_play=len(await site.seating.unfinished(player)) if player else 0,
        before=before,
        most_rivals=RIVALS_SHOWN,
    )


@_pages.get("/page/me/points", dependencies=[limits.by_address(limits.REVIEWS)])
async def my_points(request: Request, site: Site, player: KnownPlayer) -> Response:
    return render_json(await while_connected(request, site.history.chart(player)))


@_pages.get("/games/export", dependencies=[limits.by_player(limits.EXPORTS)])
async def export(request: Request, site: Site, player: KnownPlayer) -> Response:
    saved_as = {"Content-Disposition": 'attachment; filename="undercut-games.json"'}
    return await streamed(request, site.export.stream(player), "application/json", saved_as)


@_pages.post("/games/delete")
async def delete(site: Site, player: KnownPlayer) -> Response:
    if await site.deletion.delete(player):
        title, message = "Deleted", "Your name and history are gone."
    else:
        title = "Being deleted"
        message = "You are signed out. Removing your name from every game will finish by itself."
    response = render("message.html", title=title, message=message)
    response.delete_cookie(COOKIE)
    return response


router.include_router(_pages)
router.include_router(links.router)
