"""Adds `past` to the views of a socket that asked for it."""

import asyncio
from collections import deque

from undercut.protocol.past import write_past
from undercut.protocol.views import joined
from undercut.rules.view import PastDeal
from undercut.site.play.attendance import Attendance
from undercut.site.play.room import Room
from undercut.table.state import Table
from undercut.web.socket.outbox import Outbox


class PastFeed:
    """Views wait here, in order, while the store is read. The table itself never waits."""

    __slots__ = ("_attendance", "_outbox", "_room", "_seat", "_waiting")

    def __init__(self, attendance: Attendance, room: Room, seat: int, outbox: Outbox) -> None:
        self._attendance = attendance
        self._room = room
        self._seat = seat
        self._outbox = outbox
        self._waiting: deque[tuple[Table, bytes]] = deque()

    def put(self, table: Table, view: bytes) -> None:
        self._waiting.append((table, view))
        if len(self._waiting) == 1:
            self._send_waiting()

    def _send_waiting(self) -> None:
        while self._waiting:
            table, _ = self._waiting[0]
            past = self._room.past.at_hand(table, self._seat)
            if past is None:
                loading = self._attendance.load_past(self._room, table, self._seat, self._loaded)
                loading.add_done_callback(self._hang_up_if_failed)
                return
            self._send_first(past)

    def _loaded(self, past: tuple[PastDeal, ...]) -> None:
        self._send_first(past)
        self._send_waiting()

    def _send_first(self, past: tuple[PastDeal, ...]) -> None:
        table, view = self._waiting.popleft()
        self._outbox.put(joined(view, write_past(past, table.game.match.rules)))

    def _hang_up_if_failed(self, loading: asyncio.Task[bool]) -> None:
        """The client would otherwise wait for a view that never comes."""
        if loading.cancelled() or not loading.result():
            self._outbox.hang_up()
