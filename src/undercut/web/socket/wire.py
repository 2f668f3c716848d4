"""uvicorn's WebSocket protocol, with fewer system calls. docs/performance.md says what it saves.

This is the one place that leans on a library's insides, and why uvicorn has an upper bound.
"""

from asyncio import BaseTransport
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from starlette.types import Scope
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import OPEN

_EXTENSION = "undercut.wire"


class Wire(WebSocketsSansIOProtocol):
    """Parsers and their protocols hold each other. Parting them spares a full collection."""

    def connection_made(self, transport: BaseTransport) -> None:
        # Until the upgrade is complete, the transport's protocol is the HTTP one.
        vars(transport.get_protocol()).pop("parser", None)
        super().connection_made(transport)

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        # A handshake that was refused has no scope.
        if hasattr(self, "scope"):
            extensions: dict[str, Any] = self.scope["extensions"]
            extensions[_EXTENSION] = {"wire": self}

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.conn.parser.close()

    def send_receive_event_to_app(self) -> None:
        """Reading pauses once messages queue up, instead of after each."""
        is_keeping_up = self.queue.empty() and not self.read_paused
        self.read_paused |= is_keeping_up
        super().send_receive_event_to_app()
        self.read_paused &= not is_keeping_up

    def write_texts(self, frames: Sequence[bytes]) -> int:
        """Never waits. Returns how many bytes the peer has yet to take."""
        if self.conn.state is not OPEN or self.transport.is_closing():
            return 0
        self.transport.write(b"".join([_header(len(frame)) + frame for frame in frames]))
        return self.transport.get_write_buffer_size()


@lru_cache(4096)
def _header(length: int) -> bytes:
    """A server's frames aren't masked or compressed, so this depends on the length alone."""
    return Frame(Opcode.TEXT, bytes(length)).serialize(mask=False)[:-length]


def wire_of(scope: Scope) -> Wire:
    """Takes it out, so that the scope and its protocol don't keep each other alive."""
    wire: Wire = scope["extensions"].pop(_EXTENSION)["wire"]
    return wire
