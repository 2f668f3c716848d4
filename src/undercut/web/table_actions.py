"""What the table page asks for besides moves. These routes are private to our own pages."""

from fastapi import APIRouter

from undercut.live.lobby import open_rematch
from undercut.web.identity import KnownPlayer, ThisNode, seat_at

router = APIRouter(prefix="/page/tables/{id}", include_in_schema=False)


@router.get("/seat")
async def seat(id: str, node: ThisNode, player: KnownPlayer) -> dict[str, int]:
    """A browser isn't told why a socket was refused, so it asks here."""
    return {"seat": seat_at(await node.table(id), player)}


@router.post("/rematch")
async def rematch(id: str, node: ThisNode, player: KnownPlayer) -> dict[str, str]:
    seat_at(await node.table(id), player)
    return {"id": await open_rematch(node, id)}
