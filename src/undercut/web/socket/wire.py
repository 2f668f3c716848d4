"""uvicorn's WebSocket protocol, plus a way to write several frames in one system call."""

from asyncio import BaseTransport
from collections.abc import Sequence
from typing import Any

from starlette.types import Scope
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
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

    def write_texts(self, frames: Sequence[bytes]) -> int:
        """Never waits. Returns how many bytes the peer has yet to take."""
        if self.conn.state is not OPEN or self.transport.is_closing():
            return 0
        for frame in frames:
            self.conn.send_text(frame)
        self.transport.write(b"".join(self.conn.data_to_send()))
        return self.transport.get_write_buffer_size()


def wire_of(scope: Scope) -> Wire:
    """Takes it out, so that the scope and its protocol don't keep each other alive."""
    wire: Wire = scope["extensions"].pop(_EXTENSION)["wire"]
    return wire
