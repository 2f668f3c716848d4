"""A player's level, habits and luck."""

from undercut.cluster.node import Node
from undercut.site.archive.games import Archive
from undercut.site.play.rooms import Rooms
from undercut.store.grades import Grades
from undercut.store.players import Player
from undercut.store.results import Results


class Progress:
    def __init__(
        self, grades: Grades, results: Results, archive: Archive, rooms: Rooms, node: Node
    ) -> None:
        self._grades = grades

    def start(self) -> None:
        pass

    async def exported(self, player: Player) -> object:
        return None
