"""Prints the JSON Schema of all that the server sends to the page, for tsc's types."""

import json

import msgspec

from undercut.table.frames import ServerFrame

schema = msgspec.json.schema(ServerFrame)
for definition in schema["$defs"].values():
    definition["additionalProperties"] = False
# Defaults are sent too.
schema["$defs"]["Rules"]["required"] = list(schema["$defs"]["Rules"]["properties"])
print(json.dumps({"title": "ServerFrame", **schema}))
