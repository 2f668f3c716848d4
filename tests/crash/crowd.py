"""Players who keep going through faults, game after game."""

import asyncio
import itertools
import random
from collections import Counter
from contextlib import asynccontextmanager, suppress

import httpx

from tests.crash.player import TestPlayer

# Lines drop for reasons of their own too, so some are cut just after sending a move.
CUT_EVERY = 50


class Crowd:
    def __init__(self, nodes, tables, seed):
        self.nodes, self.chance = nodes, random.Random(seed)
        self.counts = Counter()
        # Each table's players, for the games that must reach their end.
        self.games = {}
        self.damaged = set()
        self.restores = 0
        self.may_cut = True
        self._moves_sent = itertools.count(1)
        self._tables, self._being_seated, self._stopping = tables, 0, False
        self._moving = asyncio.Event()
        self._moving.set()
        self._tasks = []
        for number in range(tables):
            # Every third table is against a bot.
            self.spawn(self._keep_playing(against_bot=number % 3 == 0))

    @property
    def players(self):
        return [player for players in self.games.values() for player in players]

    def spawn(self, work):
        self._tasks.append(asyncio.create_task(work))
        return self._tasks[-1]

    def is_time_to_cut(self):
        return self.may_cut and next(self._moves_sent) % CUT_EVERY == 0

    async def go_ahead(self):
        while not self._moving.is_set():
            await self._moving.wait()

    async def until(self, condition, seconds=90):
        """Raises whatever has gone wrong for any player meanwhile."""
        async with asyncio.timeout(seconds):
            while True:
                for task in [task for task in self._tasks if task.done()]:
                    self._tasks.remove(task)
                    if not task.cancelled():
                        task.result()
                if result := condition():
                    return result
                await asyncio.sleep(0.05)

    async def wait_for_progress(self):
        target = self.counts["moves acknowledged"] + 10 * self._tables
        await self.until(lambda: self.counts["moves acknowledged"] >= target)

    async def finish(self):
        """Every game must reach its end."""
        self._stopping = True
        await self.until(lambda: not self._tasks, 150)

    @asynccontextmanager
    async def holding_still(self):
        """Sockets stay open, and every move sent has had its answer."""
        self._moving.clear()
        try:
            await self.until(
                lambda: not self._being_seated and not any(p.unanswered for p in self.players)
            )
            yield
        finally:
            self._moving.set()

    @asynccontextmanager
    async def going_back_to(self, tables):
        """Around a restore, given the backup's tables. Only what it lacks is written off."""
        async with self.holding_still():
            for table_id in list(self.games):
                if table_id in tables and tables[table_id].vacancy is None:
                    self._write_off_moves(table_id, tables[table_id].step)
                else:
                    self._write_off_moves(table_id, 0)
                    self.abandon(table_id)
                    self.counts["games begun after a backup"] += 1
            yield
            self.restores += 1
            for player in self.players:
                if not tables[player.table].ending:
                    player.sit()

    def abandon(self, table_id):
        for player in self.games.pop(table_id):
            player.task.cancel()

    async def request(self, method, path, token="none", expected=None, **options):
        async with httpx.AsyncClient(
            verify=False, headers={"Authorization": f"Bearer {token}"}
        ) as http:
            while True:
                with suppress(httpx.TransportError):
                    url = f"{self.chance.choice(self.nodes).url}/api/v1/{path}"
                    response = await http.request(method, url, **options)
                    if response.status_code == expected:
                        return response
                    if response.status_code != 503:
                        return response.raise_for_status()
                await asyncio.sleep(0.2)

    def _write_off_moves(self, table_id, step):
        for player in self.games[table_id]:
            kept = [move for move in player.acknowledged if move.step < step]
            self.counts["moves made after a backup"] += len(player.acknowledged) - len(kept)
            player.acknowledged = kept
            if player.restored_step is None or step < player.restored_step:
                player.restored_step = step

    async def _keep_playing(self, against_bot):
        while not self._stopping:
            await self.go_ahead()
            self._being_seated += 1
            players = await self._seat_a_table(against_bot)
            self._being_seated -= 1
            await asyncio.wait([player.task for player in players])

    async def _seat_a_table(self, against_bot):
        seats = range(1 if against_bot else 2)
        people = [(await self.request("POST", "players", json={})).json() for _ in seats]
        wanted = {"opponent": "bot" if against_bot else "friend", "settings": {"target": 40}}
        table = (await self.request("POST", "tables", people[0]["token"], json=wanted)).json()["id"]
        await self.request("POST", f"tables/{table}/join", people[-1]["token"])
        self.games[table] = [TestPlayer(self, table, person) for person in people]
        for player in self.games[table]:
            player.sit()
        return self.games[table]
