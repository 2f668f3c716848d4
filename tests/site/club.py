"""A tournament on a local node."""

from functools import partial

from tests.local_node import eventually
from undercut.rules.settings import make_rules
from undercut.site.tournaments.desk import new_state
from undercut.site.tournaments.standings import standings_of
from undercut.table.terms import Terms


class Club:
    def __init__(self, here, organiser, tournament_id):
        self.here, self.organiser, self.id, self.members = here, organiser, tournament_id, []

    async def admit(self, player=None):
        self.members.append(player or await self.here.player(f"Member {len(self.members)}"))
        await self.here.site.desk.join(self.id, self.members[-1])
        return self.members[-1]

    async def start(self):
        await self.here.site.desk.start(self.id, self.organiser)
        return await self.until(lambda now: now.state.round)

    async def order(self, request, **details):
        await self.here.site.desk.organise(self.id, self.organiser, partial(request, **details))

    async def now(self):
        return await self.here.site.bulletin.find(self.id)

    async def until(self, condition):
        async def reached():
            return now if condition(now := await self.now()) else None

        return await eventually(reached)

    async def end_round(self, but=()):
        """Seat 1 resigns at each table."""
        for game in (await self.now()).in_play:
            if game.table_id not in but:
                await self.here.resign(game.table_id, 1)

    async def next_round(self):
        number = (await self.now()).state.round
        await self.end_round()
        return await self.until(lambda now: now.state.round > number or now.status == "finished")

    async def play_out(self):
        while (now := await self.next_round()).status != "finished":
            pass
        return now

    async def wins(self):
        return {line.entrant.player: line.wins for line in standings_of(await self.now())}


async def club_of(here, players, format="round_robin", rounds=15, pace="live"):
    organiser, rules = await here.player("Organiser"), make_rules(settings={"deals": 1})
    state = new_state("Club night", format, rounds, rules, Terms(pace=pace))
    club = Club(here, organiser, await here.site.desk.create(organiser, state))
    for _ in range(players):
        await club.admit()
    return club
