"""Everything that the site keeps."""

from undercut.store.database import Database
from undercut.store.engine import open_engine
from undercut.store.nodes import Nodes
from undercut.store.players import Players
from undercut.store.reviews import Reviews
from undercut.store.tables import Tables


class Store:
    def __init__(self, url: str) -> None:
        self._database = Database(open_engine(url))
        self.players = Players(self._database)
        self.tables = Tables(self._database)
        self.reviews = Reviews(self._database)
        self.nodes = Nodes(self._database)

    async def close(self) -> None:
        await self.tables.finish()
        self._database.close()
