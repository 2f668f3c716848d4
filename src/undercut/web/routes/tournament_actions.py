"""What a tournament's page asks for. These routes are private to our own pages."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Body

from undercut.site.tournaments import requests
from undercut.web import limits
from undercut.web.identity import KnownPlayer, Site
from undercut.web.routes.table_options import check_level

router = APIRouter(
    prefix="/page/tournaments/{id}",
    include_in_schema=False,
    dependencies=[limits.by_player(limits.ACTIONS)],
)
_Number = Annotated[int, Body(embed=True)]


@router.post("/join")
async def join(id: str, site: Site, player: KnownPlayer) -> None:
    await site.desk.join(id, player)


@router.post("/withdraw")
async def withdraw(id: str, site: Site, player: KnownPlayer) -> None:
    await site.desk.withdraw(id, player)


@router.post("/start")
async def start(id: str, site: Site, player: KnownPlayer) -> None:
    await site.desk.start(id, player)


@router.post("/cancel")
async def cancel(id: str, site: Site, player: KnownPlayer) -> None:
    await site.desk.cancel(id, player)


@router.post("/add-bot")
async def add_bot(
    id: str, site: Site, player: KnownPlayer, level: Annotated[str, Body()], seen: _Number
) -> None:
    check_level(level)
    await site.desk.organise(id, player, partial(requests.add_bot, level=level, seen=seen))


@router.post("/remove")
async def remove(id: str, site: Site, player: KnownPlayer, number: _Number) -> None:
    await site.desk.organise(id, player, partial(requests.remove, number=number))


@router.post("/readmit")
async def readmit(id: str, site: Site, player: KnownPlayer, number: _Number) -> None:
    await site.desk.organise(id, player, partial(requests.readmit, number=number))


@router.post("/give-place")
async def give_place(id: str, site: Site, player: KnownPlayer, old: _Number, new: _Number) -> None:
    await site.desk.organise(id, player, partial(requests.give_place, old=old, new=new))


@router.post("/pause")
async def pause(id: str, site: Site, player: KnownPlayer) -> None:
    await site.desk.organise(id, player, partial(requests.pause, is_paused=True))


@router.post("/resume")
async def resume(id: str, site: Site, player: KnownPlayer) -> None:
    await site.desk.organise(id, player, partial(requests.pause, is_paused=False))


@router.post("/cut-short")
async def cut_short(id: str, site: Site, player: KnownPlayer) -> None:
    await site.desk.organise(id, player, requests.cut_short)


@router.post("/settle")
async def settle(
    id: str,
    site: Site,
    player: KnownPlayer,
    table: Annotated[str, Body()],
    ruling: Annotated[requests.Ruling, Body()],
) -> None:
    await site.desk.organise(id, player, partial(requests.settle, table_id=table, ruling=ruling))
