"""One seat in a crowd. Like the page, it finds another node and resends what wasn't answered."""

import asyncio
import json
import uuid
from contextlib import suppress
from typing import NamedTuple

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.client import plain_move

SILENCE = 4


class Move(NamedTuple):
    id: str
    step: int
    deal: int
    # In the deal's log.
    place: int
    text: str

    @property
    def frame(self):
        return json.dumps({"id": self.id, "step": self.step, "move": self.text})


class TestPlayer:
    __test__ = False

    def __init__(self, crowd, table, identity):
        self.crowd, self.table, self.id = crowd, table, identity["id"]
        self.headers = {"Authorization": f"Bearer {identity['token']}"}
        self.node = self.view = self.task = None
        # A move that is ready to be sent, and one that has been.
        self.chosen = self.unanswered = None
        self.acknowledged = []
        # The step that a restore may take the view back to, until a later move is acknowledged.
        self.restored_step = None
        self._was_cut = self._has_left = False

    def sit(self):
        """Does nothing if the player is still at the table."""
        if self.task is None or self._has_left:
            self._has_left = False
            self.task = self.crowd.spawn(self._play_out())

    async def _play_out(self):
        options = {"open_timeout": 2, "close_timeout": 0.1, "ping_timeout": SILENCE}
        options |= {"ping_interval": 1, "additional_headers": self.headers}
        is_over = False
        while True:
            self.node, restores = self.crowd.chance.choice(self.crowd.nodes), self.crowd.restores
            url = f"ws://127.0.0.1:{self.node.port}/api/v1/tables/{self.table}/socket"
            with suppress(OSError, WebSocketException):
                async with connect(url, **options) as socket:
                    await self._play_on(socket)
                    await self.crowd.go_ahead()
                    # An ending that was seen before a restore may have been undone by it.
                    is_over = self._has_left = restores == self.crowd.restores
            if is_over:
                return
            self.crowd.counts["reconnections"] += 1
            await asyncio.sleep(0.2)

    async def _play_on(self, socket):
        if self.unanswered:
            await socket.send(self.unanswered.frame)
        is_resend = bool(self.unanswered)
        while True:
            frame = json.loads(await socket.recv())
            if frame["type"] != "view":
                if is_resend:
                    cause = "a deliberate cut" if self._was_cut else "a fault"
                    self.crowd.counts[f"moves resent after {cause}"] += 1
                is_resend = self._was_cut = False
                self._settle(frame)
                continue
            self._see(frame)
            if self.unanswered:
                continue
            if frame["phase"] == "over":
                return
            if frame["legal"]:
                await self._move(socket, frame)

    def _see(self, view):
        earliest = self.view["step"] if self.view else 0
        if self.restored_step is not None:
            earliest = min(earliest, self.restored_step)
        assert view["step"] >= earliest, "a table went backwards"
        self.view = view

    async def _move(self, socket, view):
        await asyncio.sleep(self.crowd.chance.random() * 0.1)
        place = view["step"], view["deal"], len(view["log"])
        self.chosen = Move(uuid.uuid4().hex, *place, plain_move(view))
        await self.crowd.go_ahead()
        self.chosen, self.unanswered = None, self.chosen
        await socket.send(self.unanswered.frame)
        if self.crowd.is_time_to_cut():
            self._was_cut = True
            socket.transport.close()
            raise ConnectionResetError("Cut on purpose.")

    def _settle(self, reply):
        move, self.unanswered = self.unanswered, None
        if reply["type"] == "ack":
            self.restored_step = None
            if move.text != "next":
                self.acknowledged.append(move)
                self.crowd.counts["moves acknowledged"] += 1
        # A showdown may end without a player who was away, and a resent `next` may be a second.
        elif move.text != "next":
            excuses = [] if self.restored_step is None else ["stale", "illegal"]
            excuses += ["damaged"] if self.table in self.crowd.damaged else []
            assert reply["code"] in excuses, reply
        if reply["type"] == "error" or self.view["step"] > move.step:
            raise ConnectionResetError("Reconnect for a fresh view.")
