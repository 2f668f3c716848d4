"""Gives each player their next puzzle, and marks their answers."""

from undercut.cluster.node import Node
from undercut.cluster.pools import Pool
from undercut.site.archive.games import Archive
from undercut.store.blunders import Blunders
from undercut.store.players import Player
from undercut.store.puzzles import Puzzles


class Practice:
    def __init__(
        self, puzzles: Puzzles, blunders: Blunders, archive: Archive, pool: Pool, node: Node
    ) -> None:
        self._puzzles = puzzles

    def start(self) -> None:
        pass

    async def exported(self, player: Player) -> object:
        return None
