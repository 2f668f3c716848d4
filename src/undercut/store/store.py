"""Everything that the site keeps."""

from undercut.store.blunders import Blunders
from undercut.store.complaints import Complaints
from undercut.store.contests import Contests
from undercut.store.database import Database
from undercut.store.devices import Devices
from undercut.store.engine import open_engine
from undercut.store.follow_ups import FollowUps
from undercut.store.grades import Grades
from undercut.store.keys import Keys
from undercut.store.merging import Merges
from undercut.store.migrating import Progress
from undercut.store.moderation import Moderation
from undercut.store.nodes import Nodes
from undercut.store.players import Players
from undercut.store.puzzles import Puzzles
from undercut.store.queue import Queue
from undercut.store.ratings import Ratings
from undercut.store.results import Results
from undercut.store.reviews import Reviews
from undercut.store.subscriptions import Subscriptions
from undercut.store.tables import Tables
from undercut.store.tallies import Tallies
from undercut.store.tournaments import Tournaments


class Store:
    """Opening it creates or migrates the database, unless it is to be taken as it is."""

    def __init__(
        self, url: str, progress: Progress | None = None, *, as_it_is: bool = False
    ) -> None:
        self._database = Database(open_engine(url, progress, as_it_is))
        self.players = Players(self._database)
        self.devices = Devices(self._database)
        self.keys = Keys(self._database)
        self.merges = Merges(self._database)
        self.tables = Tables(self._database)
        self.results = Results(self._database)
        self.tallies = Tallies(self._database)
        self.follow_ups = FollowUps(self._database)
        self.reviews = Reviews(self._database)
        self.grades = Grades(self._database)
        self.blunders = Blunders(self._database)
        self.puzzles = Puzzles(self._database)
        self.contests = Contests(self._database)
        self.queue = Queue(self._database)
        self.ratings = Ratings(self._database)
        self.complaints = Complaints(self._database)
        self.moderation = Moderation(self._database)
        self.tournaments = Tournaments(self._database)
        self.subscriptions = Subscriptions(self._database)
        self.nodes = Nodes(self._database)

    async def close(self) -> None:
        await self.tables.finish()
        await self.players.finish()
        self._database.close()
