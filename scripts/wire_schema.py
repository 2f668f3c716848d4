"""Prints the JSON Schema of all that the server sends to the page, for tsc's types."""

import json

import msgspec

from undercut.protocol.frames import Ack, Pong, Refusal
from undercut.protocol.views import (
    HollywoodFacts,
    Private,
    TableFacts,
    TablePosition,
    WatchedPosition,
)
from undercut.review.report import DealReview
from undercut.site.archive.absence import Absence
from undercut.site.archive.highlight import Highlight
from undercut.site.archive.replay import Replay
from undercut.site.archive.retry import Retry
from undercut.site.lobby.search import SearchNews
from undercut.site.players.recaps import Summary
from undercut.site.puzzles.views import PuzzleAnswer, PuzzleView


def joined(name: str, tag: str, *parts: type[msgspec.Struct]) -> type[msgspec.Struct]:
    fields = [(each.name, each.type) for part in parts for each in msgspec.structs.fields(part)]
    optional = [(each.name, each.type, None) for each in msgspec.structs.fields(HollywoodFacts)]
    return msgspec.defstruct(name, [*fields, *optional], tag=tag)


view = joined("View", "view", TablePosition, TableFacts, Private)
watched = joined("WatchedView", "public", WatchedPosition, TableFacts)
schema = msgspec.json.schema(view | watched | Ack | Refusal | Pong)
answers = [
    Replay,
    DealReview,
    Absence,
    Summary,
    Highlight,
    Retry,
    PuzzleView,
    PuzzleAnswer,
    SearchNews,
]
_, study = msgspec.json.schema_components(answers)
schema["$defs"] |= study
for definition in schema["$defs"].values():
    definition["additionalProperties"] = False
# Defaults are sent too.
schema["$defs"]["Rules"]["required"] = list(schema["$defs"]["Rules"]["properties"])
definitions = schema.pop("$defs")
roots = [{"title": "ServerFrame", **schema}, *({"$ref": f"#/$defs/{name}"} for name in study)]
print(json.dumps({"title": "Wire", "anyOf": roots, "$defs": definitions}))
