"""The public interface to tables."""

from fastapi import APIRouter, Request
from pydantic import BaseModel

from undercut.rules.shuffle import commitment_to
from undercut.site.play.seating import seat_at
from undercut.web import limits
from undercut.web.addresses import site_url
from undercut.web.errors import PROBLEMS
from undercut.web.identity import WITH_TOKEN, KnownPlayer, Site
from undercut.web.routes.table_options import TableRequest

router = APIRouter(prefix="/api/v1/tables", responses=PROBLEMS, dependencies=[WITH_TOKEN])


class NewTable(BaseModel):
    """A table that has just been opened."""

    id: str
    url: str
    next_commitment: str


class Seated(BaseModel):
    """The player's seat."""

    seat: int
    next_commitment: str


class Closed(BaseModel):
    """A table that closed before its first deal."""

    ending: str


@router.post("", status_code=201)
async def create_table(
    body: TableRequest, site: Site, player: KnownPlayer, request: Request
) -> NewTable:
    level, rules, terms = body.checked()
    limits.spend_new_table(request, player)
    table = await site.seating.host(player, level, rules, terms)
    return NewTable(
        id=table.id,
        url=site_url(request, f"/t/{table.id}"),
        next_commitment=commitment_to(table.next_secret),
    )


@router.post("/{id}/join", dependencies=[limits.by_player(limits.ACTIONS)])
async def join_table(id: str, site: Site, player: KnownPlayer) -> Seated:
    table = await site.seating.join(id, player)
    return Seated(seat=seat_at(table, player), next_commitment=commitment_to(table.next_secret))


@router.post("/{id}/cancel", dependencies=[limits.by_player(limits.ACTIONS)])
async def cancel_table(id: str, site: Site, player: KnownPlayer) -> Closed:
    """Closes a table before its first deal. After that it answers 409, and changes nothing."""
    table = await site.seating.cancel(id, player)
    assert table.ending
    return Closed(ending=table.ending.reason)
