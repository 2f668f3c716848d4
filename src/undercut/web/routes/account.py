"""A player's name, ways back in, devices and blocks."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Form, Request, Response
from fastapi.responses import RedirectResponse

from undercut.site.players.codes import in_groups
from undercut.site.players.names import clean_name
from undercut.store.players import hash_of
from undercut.web import limits
from undercut.web.addresses import page_origin
from undercut.web.identity import COOKIE, KnownPlayer, Site, Visitor, token_of
from undercut.web.rendering import render, render_json

router = APIRouter(include_in_schema=False)
_changes = APIRouter(dependencies=[limits.by_player(limits.ACTIONS)])
_Which = Annotated[str, Form(pattern=r"^[\w-]+$")]


@router.get("/account", dependencies=[limits.by_address(limits.RECORDS)])
async def account_page(request: Request, site: Site, player: Visitor) -> Response:
    if player is None:
        return RedirectResponse("/link", 303)
    return render(
        "account.html",
        player=player,
        ways_in=await site.keeping.ways_in(player),
        devices=await site.sign_ins.devices(player),
        this_device=hash_of(token_of(request)),
        blocked=await site.objections.blocked(player),
    )


@_changes.post("/page/me/name")
async def rename(
    site: Site, player: KnownPlayer, name: Annotated[str, Body(embed=True)]
) -> dict[str, str]:
    return {"name": (await site.accounts.rename(player, clean_name(name, player.name))).name}


@_changes.post("/page/me/recovery-code")
async def new_recovery_code(site: Site, player: KnownPlayer) -> Response:
    return render_json({"groups": in_groups(await site.keeping.new_code(player))})


@_changes.post("/page/me/passkeys/options")
async def passkey_options(request: Request, site: Site, player: KnownPlayer) -> Response:
    options = await site.passkeys.options_to_add(player, page_origin(request))
    return Response(options, media_type="application/json")


@_changes.post("/page/me/passkeys")
async def add_passkey(
    request: Request, site: Site, player: KnownPlayer, answer: dict[str, Any]
) -> None:
    await site.passkeys.add(
        player, page_origin(request), answer, request.headers.get("user-agent", "")
    )


@_changes.post("/account/remove-passkey")
async def remove_passkey(site: Site, player: KnownPlayer, which: _Which) -> Response:
    await site.passkeys.remove(player, which)
    return RedirectResponse("/account", 303)


@_changes.post("/account/sign-out")
async def sign_out(request: Request, site: Site, player: KnownPlayer, which: _Which) -> Response:
    await site.sign_ins.sign_out(player, which)
    if which != hash_of(token_of(request)):
        return RedirectResponse("/account", 303)
    response = RedirectResponse("/link?signed-out", 303)
    response.delete_cookie(COOKIE)
    return response


@_changes.post("/account/unblock")
async def unblock(site: Site, player: KnownPlayer, which: _Which) -> Response:
    await site.objections.unblock(player, which)
    return RedirectResponse("/account", 303)


router.include_router(_changes)
