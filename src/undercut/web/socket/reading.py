"""Reads what a client sends."""

import re
from contextlib import suppress

import msgspec

from undercut.protocol.frames import MAX_ID_LENGTH, MoveFrame
from undercut.rules.errors import MalformedError

MAX_FRAME_LENGTH = 1024
# Browsers can't send protocol pings, and need to notice a dead line.
PING = '{"type":"ping"}'
_LEADING_ID = re.compile(rf'\s*\{{\s*"id"\s*:\s*"([^"\\]{{1,{MAX_ID_LENGTH}}})"')

_decode_move = msgspec.json.Decoder(MoveFrame).decode


class _Identified(msgspec.Struct):
    id: str


def read_frame(text: str | None) -> MoveFrame:
    if text is None:
        raise MalformedError("Send text frames.")
    if len(text) > MAX_FRAME_LENGTH:
        raise MalformedError(f"A frame can have at most {MAX_FRAME_LENGTH} characters.")
    try:
        return _decode_move(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise MalformedError(f'Send {{"id", "step", "move"}} as JSON. {error}') from None


def id_in(text: str) -> str | None:
    """The id of a frame that is otherwise unreadable, if it has one."""
    if len(text) <= MAX_FRAME_LENGTH:
        with suppress(msgspec.DecodeError, RecursionError):
            return msgspec.json.decode(text, type=_Identified).id
    found = _LEADING_ID.match(text[:MAX_FRAME_LENGTH])
    return found[1] if found else None
