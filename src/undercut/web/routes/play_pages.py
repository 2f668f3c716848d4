"""The pages that lead to a table, and the table's own."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse

from undercut.rules.shuffle import commitment_to
from undercut.site.players.accounts import Accounts
from undercut.site.players.names import clean_name
from undercut.store.players import Player
from undercut.table.presence import CALL_AFTER
from undercut.table.seating import check_not_closed
from undercut.table.wording import PHRASES
from undercut.web import limits
from undercut.web.addresses import addresses_of, qr_code, shareable_url
from undercut.web.identity import COOKIE, Site, Visitor, remember
from undercut.web.rendering import render
from undercut.web.routes.table_options import SetupForm

router = APIRouter(include_in_schema=False)
_READ = ["GET", "HEAD"]


@router.api_route("/", methods=_READ)
async def home(site: Site, player: Visitor) -> Response:
    offers = await site.rematches.offered_to(player) if player else []
    tables = await site.seating.unfinished(player) if player else []
    return render("home.html", player=player, offers=offers, tables=tables)


@router.api_route("/rules", methods=_READ)
async def rules() -> Response:
    return render("rules.html")


@router.post("/play")
async def play(
    request: Request, site: Site, player: Visitor, form: Annotated[SetupForm, Form()]
) -> Response:
    level, rules, terms = form.table_request().checked()
    player, token = await _named(request, site.accounts, player, form.name)
    limits.spend_new_table(request, player)
    table = await site.seating.host(player, level, rules, terms)
    return _to_table(request, table.id, token)


@router.api_route("/t/{id}", methods=_READ)
async def table_page(id: str, request: Request, site: Site, player: Visitor) -> Response:
    """Looking never takes a seat: chat apps fetch links for their previews."""
    table = await site.seating.table(id)
    seat = table.seat_of(player.id) if player else None
    check_not_closed(table)
    if seat is None:
        if table.vacancy is None:
            return render("taken.html", table=table)
        await site.seating.check_open_to(table, player)
        return render(
            "invite.html", table=table, host=table.seats[1 - table.vacancy], player=player
        )
    url, rival = shareable_url(request, f"/t/{id}"), await site.seating.rival_at(table, seat)
    return render(
        "table.html",
        table=table,
        seat=seat,
        rival=rival,
        url=url,
        is_public_url=addresses_of(request).public is not None,
        qr=qr_code(url) if rival.vacant else "",
        commitment=commitment_to(table.next_secret),
        phrases=PHRASES,
        call_after=CALL_AFTER,
    )


@router.post("/t/{id}")
async def sit_down(
    id: str, request: Request, site: Site, player: Visitor, name: Annotated[str, Form()] = ""
) -> Response:
    # First, so that no player is made for a seat that they can't have.
    await site.seating.check_open_to(await site.seating.table(id), player)
    player, token = await _named(request, site.accounts, player, name)
    limits.limits_of(request).spend(limits.ACTIONS, player.id)
    await site.seating.join(id, player)
    return _to_table(request, id, token)


async def _named(
    request: Request, accounts: Accounts, player: Player | None, typed: str
) -> tuple[Player, str]:
    if player is None:
        limits.spend_by_address(request, limits.PLAYERS)
        return await accounts.create(typed)
    if (name := clean_name(typed, player.name)) != player.name:
        limits.limits_of(request).spend(limits.ACTIONS, player.id)
        player = await accounts.rename(player, name)
    return player, request.cookies.get(COOKIE, "")


def _to_table(request: Request, table_id: str, token: str) -> Response:
    response = RedirectResponse(f"/t/{table_id}", 303)
    remember(request, response, token)
    return response
