"""The public HTTP interface."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import PlainTextResponse
from fastapi.security import HTTPBearer
from pydantic import BaseModel, ConfigDict, Field

from undercut.bots.levels import DEFAULT_LEVEL, LEVELS
from undercut.live.lobby import Setup
from undercut.rules.errors import MalformedError
from undercut.rules.settings import PRESETS, STANDARD, Length, make_rules
from undercut.rules.shuffle import commitment_to
from undercut.web import admission, limits
from undercut.web.errors import Problem
from undercut.web.identity import (
    MAX_NAME_LENGTH,
    KnownPlayer,
    ThisNode,
    clean_name,
    remember,
    seat_at,
)

_PROBLEM = {"content": {"application/json": {"schema": Problem.model_json_schema()}}}
router = APIRouter(prefix="/api/v1", responses={"4XX": _PROBLEM, 503: _PROBLEM})
# Only for the spec: `identity` reads the token.
_WITH_TOKEN = [Depends(HTTPBearer(auto_error=False))]


class PlayerRequest(BaseModel):
    name: Annotated[str, Field(json_schema_extra={"maxLength": MAX_NAME_LENGTH})] = ""


class NewPlayer(BaseModel):
    id: str
    name: str
    token: str


class TableRequest(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    opponent: Literal["bot", "friend"]
    level: Annotated[str, Field(json_schema_extra={"enum": [*LEVELS]})] = DEFAULT_LEVEL
    length: Length = "match"
    rules: Annotated[str, Field(json_schema_extra={"enum": [*PRESETS]})] = STANDARD.preset
    settings: Annotated[dict[str, Any], Field(description="House rules over the preset")] = {}
    clock: Annotated[int | None, Field(ge=5, le=600, description="Seconds a turn")] = None
    aids: bool = True

    def bot_level(self) -> str | None:
        if self.level not in LEVELS:
            known = ", ".join(LEVELS)
            raise MalformedError(f"level must be one of {known}, not {self.level!r:.40}.")
        return self.level if self.opponent == "bot" else None

    def setup(self) -> Setup:
        return Setup(make_rules(self.rules, self.settings, self.length), self.clock, self.aids)


class NewTable(BaseModel):
    id: str
    url: str
    next_commitment: str


class Seated(BaseModel):
    seat: int
    next_commitment: str


@router.post("/players", status_code=201)
async def create_player(
    body: PlayerRequest, node: ThisNode, request: Request, response: Response
) -> NewPlayer:
    player, token = await admission.new_player(request, node, clean_name(body.name))
    remember(request, response, token)
    return NewPlayer(id=player.id, name=player.name, token=token)


@router.post("/tables", status_code=201, dependencies=_WITH_TOKEN)
async def create_table(
    body: TableRequest, node: ThisNode, player: KnownPlayer, request: Request
) -> NewTable:
    table = await admission.open_table(request, node, player, body.bot_level(), body.setup())
    return NewTable(
        id=table.id,
        url=f"{request.base_url}t/{table.id}",
        next_commitment=commitment_to(table.next_secret),
    )


@router.post("/tables/{id}/join", dependencies=_WITH_TOKEN)
async def join_table(id: str, node: ThisNode, player: KnownPlayer, request: Request) -> Seated:
    table = await admission.join_table(request, node, player, id)
    return Seated(seat=seat_at(table, player), next_commitment=commitment_to(table.next_secret))


@router.get(
    "/tables/{id}/record",
    response_class=PlainTextResponse,
    dependencies=[limits.by_address(limits.RECORDS)],
)
async def table_record(id: str, node: ThisNode) -> Response:
    """The finished deals. Never the deal in play."""
    text = await node.study.text_of(await node.study.game_at(await node.table(id)))
    saved_as = {"Content-Disposition": f'inline; filename="undercut-{id}.txt"'}
    return PlainTextResponse(text, headers=saved_as)
