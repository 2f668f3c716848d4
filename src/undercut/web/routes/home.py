"""The home page, and the words for the game that its form would start."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from undercut.rules.wording import outline, rules_title
from undercut.store.players import Player
from undercut.table.state import Table
from undercut.web import limits
from undercut.web.identity import Site, Visitor
from undercut.web.previews import preview_of
from undercut.web.rendering import render, render_json
from undercut.web.routes.table_options import SetupForm

router = APIRouter(include_in_schema=False)


@router.api_route("/", methods=["GET", "HEAD"])
async def home(request: Request, site: Site, player: Visitor) -> Response:
    tables: list[Table] = []
    if player:
        tables += await site.rematches.offered_to(player)
        tables += await site.seating.unfinished(player)
        tables.sort(key=lambda table: not _keeps_a_person_waiting(table, player))
    description = "Deals you can check, and a review of every move. No account, download or ads."
    preview = preview_of(request, "Gin Rummy with a friend or a bot", description)
    habit = await site.daily.habit(player)
    crowd = await site.activity.crowd()
    return render(
        "home.html", player=player, tables=tables, habit=habit, crowd=crowd, preview=preview
    )


@router.get("/page/rules", dependencies=[limits.by_address(limits.CALCULATIONS)])
async def rules_note(form: Annotated[SetupForm, Query()]) -> Response:
    _, rules, terms = form.table_request().checked()
    sentences = outline(rules) + ([] if terms.aids else ["Aids are off."])
    sentences += [] if terms.watch else ["Nobody can watch."]
    return render_json({"title": rules_title(rules), "note": " ".join(sentences)})


def _keeps_a_person_waiting(table: Table, player: Player) -> bool:
    is_their_move = table.offered_by is not None or table.turn == table.seat_of(player.id)
    return is_their_move and not any(seat.level for seat in table.seats)
