"""What the table page asks for besides moves. These routes are private to our own pages."""

from typing import Annotated

from fastapi import APIRouter, Body, Depends, Request

from undercut.live.lobby import open_rematch
from undercut.table.commands import CallStandIn, Say, TakeHint, TakeSeatBack
from undercut.web import admission, limits
from undercut.web.identity import KnownPlayer, ThisNode, seat_at

router = APIRouter(
    prefix="/page/tables/{id}",
    include_in_schema=False,
    dependencies=[limits.by_player(limits.ACTIONS)],
)


async def _own_seat(id: str, node: ThisNode, player: KnownPlayer) -> int:
    return seat_at(await node.table(id), player)


OwnSeat = Annotated[int, Depends(_own_seat)]


@router.get("/seat")
async def confirm_seat(seat: OwnSeat) -> dict[str, int]:
    """A browser isn't told why a socket was refused, so it asks here."""
    return {"seat": seat}


@router.get("/bot")
async def bot_state(id: str, node: ThisNode) -> dict[str, bool]:
    level = (await node.table(id)).seats[1].level
    return {"warming": level is not None and node.bots.is_warming(level)}


@router.post("/rematch", dependencies=[Depends(_own_seat)])
async def rematch(id: str, request: Request, node: ThisNode, player: KnownPlayer) -> dict[str, str]:
    await admission.allow_new_table(request, node, player)
    return {"id": await open_rematch(node, id)}


@router.post("/say")
async def say(
    id: str, node: ThisNode, seat: OwnSeat, phrase: Annotated[str, Body(embed=True)]
) -> None:
    await node.apply(id, Say(seat, phrase))


@router.post("/call-stand-in")
async def call_stand_in(id: str, node: ThisNode, seat: OwnSeat) -> None:
    await node.apply(id, CallStandIn(seat))


@router.post("/take-seat-back")
async def take_seat_back(id: str, node: ThisNode, seat: OwnSeat) -> None:
    await node.apply(id, TakeSeatBack(seat))


@router.post("/hint")
async def hint(id: str, node: ThisNode, seat: OwnSeat) -> dict[str, object]:
    table = await node.apply(id, TakeHint(seat))
    found = await node.bots.hint(table, seat)
    return {"step": table.step, "move": found.move, "reason": found.reason}
