"""Carrying a player to another device, by a link or by its code."""

from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse

from undercut.rules.errors import MalformedError
from undercut.site.players.accounts import LINK_MINUTES
from undercut.site.players.codes import in_groups, read_code
from undercut.store.players import Player
from undercut.web import limits
from undercut.web.addresses import qr_code, shareable_url
from undercut.web.cookie_check import cookie_detour, end_trial
from undercut.web.identity import KnownPlayer, Site, Visitor, remember
from undercut.web.rendering import render

router = APIRouter(include_in_schema=False)
# Looking a code up is a guess at it, as much as using it is.
_AS_GUESS = [limits.by_address(limits.LINKS)]


@router.post("/games/link", dependencies=[limits.by_player(limits.ACTIONS)])
async def offer_link(request: Request, site: Site, player: KnownPlayer) -> Response:
    code = await site.accounts.offer_link(player)
    url = shareable_url(request, f"/link/{code}")
    return render(
        "link_offer.html", url=url, qr=qr_code(url), groups=in_groups(code), minutes=LINK_MINUTES
    )


@router.api_route("/link", methods=["GET", "HEAD"])
async def code_page() -> Response:
    return _ask_for_code()


@router.post("/link", dependencies=_AS_GUESS)
async def enter_code(site: Site, code: Annotated[str, Form()] = "") -> Response:
    """What was typed comes back with any refusal, so that one wrong letter is quick to mend."""
    try:
        read = read_code(code)
    except MalformedError as error:
        return _ask_for_code(422, code, str(error))
    if await site.accounts.link_owner(read) is None:
        problem = (
            "That code is mistyped, has been used or has run out. Check it, or make a new one."
        )
        return _ask_for_code(404, code, problem)
    return RedirectResponse(f"/link/{read}", 303)


@router.get("/link/{code}", dependencies=_AS_GUESS)
async def link_page(code: str, site: Site, player: Visitor) -> Response:
    """Only asks, so that a chat app's preview can't use the link up."""
    return _about_link(await site.accounts.link_owner(code), player)


@router.post("/link/{code}", dependencies=_AS_GUESS)
async def accept_link(code: str, request: Request, site: Site, player: Visitor) -> Response:
    if player and player == await site.accounts.link_owner(code):
        return _about_link(player, player)
    if player is None and (detour := cookie_detour(request, back_to=f"/link/{quote(code)}")):
        return detour
    token = await site.accounts.accept_link(code)
    if token is None:
        return _about_link(None, player)
    response = RedirectResponse("/games", 303)
    remember(request, response, token)
    end_trial(request, response)
    return response


def _ask_for_code(status: int = 200, typed: str = "", problem: str = "") -> Response:
    return render("link_enter.html", status, typed=typed, problem=problem)


def _about_link(owner: Player | None, player: Player | None) -> Response:
    status = 200 if owner else 404
    return render("link_accept.html", status, owner=owner, player=player, minutes=LINK_MINUTES)
