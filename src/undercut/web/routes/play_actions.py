"""What the table page asks for besides moves. These routes are private to our own pages."""

from typing import Annotated

from fastapi import APIRouter, Body, Request

from undercut.web import limits
from undercut.web.identity import KnownPlayer, Site
from undercut.web.streaming import while_connected

router = APIRouter(
    prefix="/page/tables/{id}",
    include_in_schema=False,
    dependencies=[limits.by_player(limits.ACTIONS)],
)


@router.get("/seat")
async def confirm_seat(id: str, site: Site, player: KnownPlayer) -> dict[str, int]:
    """A browser isn't told why a socket was refused, so it asks here."""
    return {"seat": await site.actions.seat(id, player)}


@router.get("/bot")
async def bot_state(id: str, site: Site) -> dict[str, bool]:
    return {"warming": await site.actions.is_bot_warming(id)}


@router.post("/rematch")
async def rematch(id: str, request: Request, site: Site, player: KnownPlayer) -> dict[str, str]:
    limits.spend_new_table(request, player)
    return {"id": await site.rematches.ask(id, player)}


@router.post("/say")
async def say(
    id: str, site: Site, player: KnownPlayer, phrase: Annotated[str, Body(embed=True)]
) -> None:
    await site.actions.say(id, player, phrase)


@router.post("/call-stand-in")
async def call_stand_in(id: str, site: Site, player: KnownPlayer) -> None:
    await site.actions.call_stand_in(id, player)


@router.post("/take-seat-back")
async def take_seat_back(id: str, site: Site, player: KnownPlayer) -> None:
    await site.actions.take_seat_back(id, player)


@router.post("/hint")
async def hint(id: str, request: Request, site: Site, player: KnownPlayer) -> dict[str, object]:
    step, found = await while_connected(request, site.actions.hint(id, player))
    return {"step": step, "move": found.move, "reason": found.reason}
