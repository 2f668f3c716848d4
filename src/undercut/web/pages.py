"""The pages that lead to a table, and the table's own."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse

from undercut.live.lobby import unfinished_tables
from undercut.live.node import Node
from undercut.rules.shuffle import commitment_to
from undercut.store.players import Player
from undercut.table.commands import RefusedError
from undercut.table.phrases import PHRASES
from undercut.table.presence import CALL_AFTER
from undercut.web import admission, limits
from undercut.web.identity import COOKIE, ThisNode, Visitor, clean_name, remember
from undercut.web.rendering import render
from undercut.web.setup_form import SetupForm
from undercut.web.sharing import qr_code, shareable_url

router = APIRouter(include_in_schema=False)
_READ = ["GET", "HEAD"]


@router.api_route("/", methods=_READ)
async def home(node: ThisNode, player: Visitor) -> Response:
    tables = await unfinished_tables(node, player) if player else []
    return render("home.html", player=player, tables=tables)


@router.api_route("/rules", methods=_READ)
async def rules() -> Response:
    return render("rules.html")


@router.post("/play")
async def play(
    request: Request, node: ThisNode, player: Visitor, form: Annotated[SetupForm, Form()]
) -> Response:
    wanted = form.table_request()
    level, setup = wanted.bot_level(), wanted.setup()
    player, token = await _named(request, node, player, form.name)
    table = await admission.open_table(request, node, player, level, setup)
    return _to_table(request, table.id, token)


@router.api_route("/t/{id}", methods=_READ)
async def table_page(id: str, request: Request, node: ThisNode, player: Visitor) -> Response:
    """Looking never takes a seat: chat apps fetch links for their previews."""
    table = await node.table(id)
    seat = table.seat_of(player.id) if player else None
    if table.expired:
        raise RefusedError("expired", "It was cancelled, or nobody came back to it.")
    if seat is not None:
        url = shareable_url(request, f"/t/{id}")
        return render(
            "table.html",
            table=table,
            seat=seat,
            url=url,
            qr=qr_code(url) if table.seats[1].vacant else "",
            commitment=commitment_to(table.next_secret),
            phrases=PHRASES,
            call_after=CALL_AFTER,
        )
    if table.seats[1].vacant:
        return render("invite.html", table=table, player=player)
    return render("taken.html", table=table)


@router.post("/t/{id}")
async def sit_down(
    id: str, request: Request, node: ThisNode, player: Visitor, name: Annotated[str, Form()] = ""
) -> Response:
    player, token = await _named(request, node, player, name)
    await admission.join_table(request, node, player, id)
    return _to_table(request, id, token)


async def _named(
    request: Request, node: Node, player: Player | None, typed: str
) -> tuple[Player, str]:
    name = clean_name(typed)
    if player is None:
        return await admission.new_player(request, node, name)
    if name != player.name:
        limits.limits_of(request).spend(limits.ACTIONS, player.id)
        player = await node.store.players.rename(player, name)
    return player, request.cookies.get(COOKIE, "")


def _to_table(request: Request, table_id: str, token: str) -> Response:
    response = RedirectResponse(f"/t/{table_id}", 303)
    remember(request, response, token)
    return response
