"""Closes a connection that is slow to send its request. uvicorn has no setting for that.

`timed_protocol` starts a timer for each new connection, and `timed_app` stops it while a request
is being answered. Neither stays between a socket and its frames.
"""

import asyncio
from collections.abc import Awaitable
from typing import Any, cast

from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.auto import AutoHTTPProtocol

_SECONDS = 10.0
# Each of these that a body brings earns it another second, so a slow upload is never cut.
_BODY_BYTES_A_SECOND = 500
_TIMER = "undercut.request_timer"


class _Timer:
    """One connection's limit. It runs only while no request is being answered."""

    def __init__(self, transport: asyncio.BaseTransport, seconds: float) -> None:
        self._transport = transport
        self.seconds = seconds
        # Pipelined requests can overlap.
        self._requests = 0
        self._waiting = self.close_after(seconds)

    def close_after(self, seconds: float) -> asyncio.TimerHandle:
        # Closing sends whatever is still buffered, so the tail of a response isn't lost.
        return asyncio.get_running_loop().call_later(seconds, self._transport.close)

    def request_began(self) -> None:
        self._requests += 1
        self._waiting.cancel()

    def request_ended(self) -> None:
        self._requests -= 1
        if not self._requests and not self._transport.is_closing():
            self._waiting = self.close_after(self.seconds)


def timed_protocol(seconds: float = _SECONDS) -> type[asyncio.Protocol]:
    """For uvicorn's `http` setting."""

    class TimedProtocol(asyncio.Protocol):
        """Hands the connection to uvicorn's own protocol, with a timer in its requests' state."""

        def __init__(self, app_state: dict[str, Any], **settings: Any) -> None:
            self._state = dict(app_state)
            self._http = cast(Any, AutoHTTPProtocol)(app_state=self._state, **settings)

        def connection_made(self, transport: asyncio.BaseTransport) -> None:
            self._state[_TIMER] = _Timer(transport, seconds)
            transport.set_protocol(self._http)
            self._http.connection_made(transport)

    return TimedProtocol


def timed_app(app: ASGIApp) -> ASGIApp:
    """Needs uvicorn's `interface="asgi3"`, since it isn't a coroutine function."""

    # If it were, every frame that wakes a socket's task would pass through it.
    def start(scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        if scope["type"] == "lifespan":
            return app(scope, receive, send)
        timer: _Timer = scope["state"].pop(_TIMER)
        timer.request_began()
        if scope["type"] == "websocket":
            return app(scope, receive, send)
        return answer(timer, scope, _with_timed_body(receive, timer), send)

    async def answer(timer: _Timer, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await app(scope, receive, send)
        finally:
            timer.request_ended()

    return start


def _with_timed_body(receive: Receive, timer: _Timer) -> Receive:
    seconds_left, has_more = timer.seconds, True

    async def receive_in_time() -> Message:
        nonlocal seconds_left, has_more
        if not has_more:
            return await receive()
        now = asyncio.get_running_loop().time
        due, waiting = now() + seconds_left, timer.close_after(seconds_left)
        try:
            message = await receive()
        finally:
            waiting.cancel()
        seconds_left = due - now() + len(message.get("body", b"")) / _BODY_BYTES_A_SECOND
        has_more = message.get("more_body", False)
        return message

    return receive_in_time
