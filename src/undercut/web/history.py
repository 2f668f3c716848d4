"""The page of a player's games, and what they can do with them."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from undercut.live import history
from undercut.store.players import TRANSFER_SECONDS
from undercut.table.commands import RefusedError
from undercut.web import limits
from undercut.web.identity import COOKIE, KnownPlayer, ThisNode, Visitor, remember
from undercut.web.rendering import render, render_json
from undercut.web.sharing import qr_code, shareable_url

router = APIRouter(include_in_schema=False)


@router.get("/games")
async def my_games(node: ThisNode, player: Visitor) -> Response:
    past = await history.history_of(node, player) if player else None
    return render("games.html", player=player, history=past, most=history.RECENT_GAMES)


@router.get("/page/me/points", dependencies=[limits.by_address(limits.REVIEWS)])
async def my_points(node: ThisNode, player: KnownPlayer) -> Response:
    return render_json(await history.points_given_up(node, player))


@router.get("/games/export", dependencies=[limits.by_player(limits.EXPORTS)])
async def export(node: ThisNode, player: KnownPlayer) -> Response:
    response = render_json(await history.export(node, player))
    response.headers["Content-Disposition"] = 'attachment; filename="undercut-games.json"'
    return response


@router.post("/games/delete")
async def delete(node: ThisNode, player: KnownPlayer) -> Response:
    await history.delete_player(node, player)
    response = render("message.html", title="Deleted", message="Your name and history are gone.")
    response.delete_cookie(COOKIE)
    return response


@router.post("/games/link", dependencies=[limits.by_player(limits.ACTIONS)])
async def offer_link(request: Request, node: ThisNode, player: KnownPlayer) -> Response:
    url = shareable_url(request, f"/link/{await node.store.players.transfer_code(player)}")
    return render("link_offer.html", url=url, qr=qr_code(url), minutes=TRANSFER_SECONDS // 60)


@router.get("/link/{code}")
async def link_page(code: str, player: Visitor) -> Response:
    """Only asks, so that a chat app's preview can't use the link up."""
    return render("link_accept.html", player=player)


@router.post("/link/{code}", dependencies=[limits.by_address(limits.PLAYERS)])
async def accept_link(code: str, request: Request, node: ThisNode) -> Response:
    token = await node.store.players.redeem(code)
    if token is None:
        raise RefusedError("not_found", "This link has been used or has run out. Make a new one.")
    response = RedirectResponse("/games", 303)
    remember(request, response, token)
    return response
