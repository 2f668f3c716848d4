"""Notices a line that has died without closing, well before the keepalive gives up on it."""

import asyncio
from collections.abc import Callable

from undercut.web.socket.wire import Wire

_ASK_AFTER = 5.0
_ANSWER_WITHIN = 4.5
_LISTEN_EVERY = 0.5


class SilenceWatch:
    """Never hangs up: the peer may only be slow, and then it carries on where it was."""

    __slots__ = ("_on_change", "_timer", "_wire")

    def __init__(self, wire: Wire, on_change: Callable[[bool], None]) -> None:
        """`on_change` is told whether the peer can be heard."""
        self._wire = wire
        self._on_change = on_change
        self._later(_ASK_AFTER, self._ask)

    def stop(self) -> None:
        self._timer.cancel()

    def _later(self, seconds: float, step: Callable[[float], None]) -> None:
        self._timer = asyncio.get_running_loop().call_later(seconds, step, self._wire.heard_at)

    def _ask(self, heard_at: float) -> None:
        if self._wire.heard_at > heard_at:
            self._wait_again()
        else:
            self._wire.ping()
            self._later(_ANSWER_WITHIN, self._judge)

    def _judge(self, heard_at: float) -> None:
        if self._wire.heard_at > heard_at:
            self._wait_again()
        else:
            self._on_change(False)
            self._later(_LISTEN_EVERY, self._listen)

    def _listen(self, heard_at: float) -> None:
        if self._wire.heard_at > heard_at:
            self._on_change(True)
            self._wait_again()
        else:
            self._later(_LISTEN_EVERY, self._listen)

    def _wait_again(self) -> None:
        silent_for = asyncio.get_running_loop().time() - self._wire.heard_at
        self._later(_ASK_AFTER - silent_for, self._ask)
