"""Turns alerts on and off, for the device that asks. These routes are private to our own pages."""

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from undercut.web import limits
from undercut.web.addresses import page_origin
from undercut.web.identity import KnownPlayer, Site, token_of
from undercut.web.rendering import render_json

router = APIRouter(prefix="/page/alerts", include_in_schema=False)
_AS_ACTION = [limits.by_player(limits.ACTIONS)]


class Keys(BaseModel):
    """What an alert is encrypted for."""

    p256dh: str
    auth: str


class PushSubscription(BaseModel):
    """As a browser writes it."""

    endpoint: str
    keys: Keys


@router.get("", dependencies=[limits.by_address(limits.CALCULATIONS)])
async def alerts_state(request: Request, site: Site, player: KnownPlayer) -> Response:
    endpoint = await site.alerts.endpoint_of(player, token_of(request))
    return render_json({"key": await site.alerts.public_key(), "endpoint": endpoint})


@router.post("/on", dependencies=_AS_ACTION)
async def turn_on(body: PushSubscription, request: Request, site: Site) -> None:
    await site.alerts.subscribe(
        token_of(request), body.endpoint, body.keys.p256dh, body.keys.auth, page_origin(request)
    )


@router.post("/off", dependencies=_AS_ACTION)
async def turn_off(request: Request, site: Site) -> None:
    await site.alerts.unsubscribe(token_of(request))
