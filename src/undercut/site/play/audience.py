"""A table's watchers on one node. They get each frame a few at a time, between the moves."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import NamedTuple, Protocol

from undercut.table.state import Table

_AT_ONCE = 25
_PAUSE = 0.002


class Watcher(Protocol):
    """Neither call blocks."""

    def put(self, frame: bytes) -> None: ...

    def hang_up(self) -> None: ...


class _Delivery(NamedTuple):
    frame: bytes
    # The step of a showdown, which nobody may miss.
    showdown: int | None
    # Not those who came later: they have seen something newer.
    to: list[Watcher]


class Audience:
    """One subscriber for them all. When play outruns the sending, they skip to the latest."""

    def __init__(self, latest_frame: Callable[[], bytes]) -> None:
        self.watchers: set[Watcher] = set()
        self._latest_frame = latest_frame
        self._unsent: deque[_Delivery] = deque()

    def admit(self, watcher: Watcher) -> None:
        self.watchers.add(watcher)
        watcher.put(self._latest_frame())

    def show(self, table: Table, public: bytes) -> None:
        if not self._unsent:
            asyncio.get_running_loop().call_later(_PAUSE, self._send_some)
        elif len(self._unsent) > 1 and self._unsent[-1].showdown in (None, table.step):
            self._unsent.pop()
        showdown = table.step if table.phase == "showdown" else None
        self._unsent.append(_Delivery(self._latest_frame(), showdown, list(self.watchers)))

    def drop(self) -> None:
        for watcher in list(self.watchers):
            watcher.hang_up()

    def _send_some(self) -> None:
        frame, _, to = self._unsent[0]
        for watcher in to[-_AT_ONCE:]:
            watcher.put(frame)
        del to[-_AT_ONCE:]
        if not to:
            self._unsent.popleft()
        if self._unsent:
            asyncio.get_running_loop().call_later(_PAUSE, self._send_some)
