"""A Swiss on several nodes, played through kills, and then checked against what its players saw."""

import asyncio
import time
from collections import Counter

from tests.crash.crowd import Crowd
from tests.crash.player import TestPlayer
from tests.rigging import sql

MUST_BE_ZERO = (
    "players not in a round exactly once",
    "pairings that changed",
    "rivals met twice",
    "tables outside the pairings",
    "winners unlike what the players saw",
    "standings unlike the games",
)


class ClubNight:
    def __init__(self, nodes, players, rounds, deals, seed):
        self.nodes, self.size, self.rounds, self.deals = nodes, players, rounds, deals
        self.crowd = Crowd(nodes, 0, seed)
        self.counts, self.seen, self.report = self.crowd.counts, {}, None

    async def run(self, kill_every, seconds):
        """A node dies about that often, and also whenever a round is about to be paired."""
        request, started = self.crowd.request, time.monotonic()
        people = [(await request("POST", "players", json={})).json() for _ in range(self.size)]
        self.people, token = {each["id"]: each for each in people}, people[0]["token"]
        options = {"name": "Night", "rounds": self.rounds, "settings": {"deals": self.deals}}
        made = await request("POST", "tournaments", token, json=options | {"clock": None})
        self.path = f"tournaments/{made.json()['id']}"
        await asyncio.gather(*(request("POST", f"{self.path}/join", p["token"]) for p in people))
        await request("POST", f"{self.path}/start", token)
        following = self.crowd.spawn(self._follow())
        self.crowd.spawn(self._kill(following, kill_every))
        await self.crowd.until(following.done, seconds)
        await self.crowd.finish()
        self.counts["seconds"] = round(time.monotonic() - started)
        self._audit()
        return self.counts

    async def _follow(self):
        while not self.report or self.report["status"] != "finished":
            self.report = (await self.crowd.request("GET", self.path)).json()
            games = {game["table"]: game["players"] for game in self.report["games"]}
            self.counts["pairings that changed"] += sum(
                games.get(table) != players for table, players in self.seen.items()
            )
            for table in games.keys() - self.seen.keys():
                seats = [TestPlayer(self.crowd, table, self.people[each]) for each in games[table]]
                self.crowd.games[table] = seats
                for seat in seats:
                    seat.sit()
            self.seen = games
            await asyncio.sleep(0.3)

    async def _kill(self, following, every):
        chance, struck = self.crowd.chance, 0
        due = time.monotonic() + chance.uniform(0, every)
        while not following.done():
            views = [player.view for player in self.crowd.players]
            is_round_over = views and all(view and view["phase"] == "over" for view in views)
            is_pairing = is_round_over and len(views) > struck
            if is_pairing or time.monotonic() > due:
                struck = len(views) if is_pairing else struck
                node = chance.choice(self.nodes)
                node.kill()
                self.counts["kills as a round ended" if is_pairing else "kills at random"] += 1
                await asyncio.to_thread(node.start)
                due = time.monotonic() + chance.uniform(0, 2 * every)
            await asyncio.sleep(0.02)

    def _audit(self):
        games, counts = self.report["games"], self.counts
        counts["games"], counts["rounds"] = len(games), self.report["round"]
        wins, points = Counter(), Counter()
        for game in games:
            view = self.crowd.games[game["table"]][0].view
            winner = None if view["winner"] is None else game["players"][view["winner"]]
            counts["winners unlike what the players saw"] += winner != game["winner"]
            counts["games not played out"] += view["ending"] != "score"
            for seat, player in enumerate(game["players"]):
                wins[player] += 0.5 if winner is None else winner == player
                points[player] += view["scores"][seat] - view["scores"][1 - seat]
        standings = {line["player"]: line for line in self.report["standings"]}
        seats = Counter((game["round"], player) for game in games for player in game["players"])
        for player in self.people:
            line = standings[player]
            is_right = (line["wins"], line["points"]) == (wins[player], points[player])
            counts["standings unlike the games"] += not is_right
            counts["players not in a round exactly once"] += sum(
                seats[number, player] != 1 for number in range(1, self.rounds + 1)
            )
        counts["rivals met twice"] = len(games) - len({frozenset(g["players"]) for g in games})
        its_own = {"mark": f"%{self.path.partition('/')[2]}%"}
        stored = sql(
            self.nodes[0].database, "SELECT id FROM tables WHERE state LIKE :mark", **its_own
        )
        counts["tables outside the pairings"] = len({id for (id,) in stored} ^ self.seen.keys())
