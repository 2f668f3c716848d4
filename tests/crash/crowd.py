"""Players who keep going through faults, and an audit of what they were told."""

import asyncio
import itertools
import json
import random
import uuid
from collections import Counter
from contextlib import suppress

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.client import plain_move
from undercut.records.reader import read_record

SILENCE = 4
# A fault may find no move in flight, so some connections are also cut just after sending one.
CUT_EVERY = 50


class Patron:
    """One seat. Like the page, it finds another node and resends what wasn't answered."""

    def __init__(self, crowd, table, token):
        self.crowd, self.table = crowd, table
        self.headers = {"Authorization": f"Bearer {token}"}
        self.view = self.unanswered = None
        # The deal, the place in its log, and the move.
        self.acknowledged = []

    async def play_out(self):
        while not (self.view and self.view["phase"] == "over" and not self.unanswered):
            port = self.crowd.chance.choice(self.crowd.nodes).port
            url = f"ws://127.0.0.1:{port}/api/v1/tables/{self.table}/socket"
            with suppress(OSError, WebSocketException):
                options = {"open_timeout": 2, "close_timeout": 0.1, "ping_timeout": SILENCE}
                async with connect(
                    url, additional_headers=self.headers, ping_interval=1, **options
                ) as socket:
                    return await self._play_on(socket)
            self.crowd.counts["reconnections"] += 1
            await asyncio.sleep(0.2)
        return None

    async def _play_on(self, socket):
        if self.unanswered:
            self.crowd.counts["moves resent"] += 1
            await socket.send(json.dumps(self.unanswered[0]))
        while True:
            frame = json.loads(await socket.recv())
            if frame["type"] != "view":
                self._settle(frame)
                continue
            assert not self.view or frame["step"] >= self.view["step"], "a table went backwards"
            self.view = view = frame
            if self.unanswered:
                continue
            if view["phase"] == "over":
                return
            if view["legal"]:
                move = {"id": uuid.uuid4().hex, "step": view["step"], "move": plain_move(view)}
                self.unanswered = move, (view["deal"], len(view["log"]), move["move"])
                await asyncio.sleep(self.crowd.chance.random() * 0.1)
                await socket.send(json.dumps(move))
                if next(self.crowd.moves_sent) % CUT_EVERY == 0:
                    socket.transport.close()
                    raise ConnectionResetError("Cut on purpose.")

    def _settle(self, reply):
        (move, place), self.unanswered = self.unanswered, None
        if reply["type"] == "ack" and move["move"] != "next":
            self.acknowledged.append(place)
            self.crowd.counts["moves acknowledged"] += 1
        # A showdown may end without a player who was away, and a resent `next` may be a second.
        assert reply["type"] == "ack" or move["move"] == "next", reply
        if reply["type"] == "error" or self.view["step"] > move["step"]:
            raise ConnectionResetError("Reconnect for a fresh view.")


class Crowd:
    def __init__(self, nodes, tables, seed):
        self.nodes, self.chance = nodes, random.Random(seed)
        self.counts = Counter()
        self.moves_sent = itertools.count(1)
        self._games, self._stopping = [], False
        # Every third table is against a bot.
        self._tasks = [asyncio.create_task(self._keep_playing(n % 3 == 0)) for n in range(tables)]

    async def finish(self):
        """Every game must reach its end. Then each record is held against the acknowledgements."""
        self._stopping = True
        await asyncio.wait_for(asyncio.gather(*self._tasks), 150)
        for patrons in self._games:
            record = await self._request("GET", f"tables/{patrons[0].table}/record")
            game = read_record(record.content)
            self.counts["games finished"] += 1
            for seat, patron in enumerate(patrons):
                stored = [
                    (number, place, str(entry.move), entry.mark)
                    for number, deal in enumerate(game.deals, 1)
                    for place, entry in enumerate(deal.entries())
                    if entry.seat == seat
                ]
                own, told = (
                    Counter(each[:3] for each in stored if not each[3]),
                    Counter(patron.acknowledged),
                )
                self.counts["moves lost"] += (told - own).total()
                self.counts["moves applied twice or untold"] += (own - told).total()
                self.counts["turns lost to a stand-in"] += len(stored) - own.total()
        return self.counts

    async def wait_for_progress(self):
        target = self.counts["moves acknowledged"] + 10 * len(self._tasks)
        async with asyncio.timeout(90):
            while self.counts["moves acknowledged"] < target:
                for task in self._tasks:
                    if task.done():
                        task.result()
                await asyncio.sleep(0.05)

    async def _keep_playing(self, against_bot):
        while not self._stopping:
            seats = range(1 if against_bot else 2)
            tokens = [
                (await self._request("POST", "players", json={})).json()["token"] for _ in seats
            ]
            wanted = {"opponent": "bot" if against_bot else "friend", "settings": {"target": 40}}
            table = (await self._request("POST", "tables", tokens[0], json=wanted)).json()["id"]
            await self._request("POST", f"tables/{table}/join", tokens[-1])
            self._games.append([Patron(self, table, token) for token in tokens])
            await asyncio.gather(*(patron.play_out() for patron in self._games[-1]))

    async def _request(self, method, path, token="none", **options):
        async with httpx.AsyncClient(
            verify=False, headers={"Authorization": f"Bearer {token}"}
        ) as http:
            while True:
                with suppress(httpx.TransportError):
                    url = f"{self.chance.choice(self.nodes).url}/api/v1/{path}"
                    response = await http.request(method, url, **options)
                    if response.status_code != 503:
                        return response.raise_for_status()
                await asyncio.sleep(0.2)
