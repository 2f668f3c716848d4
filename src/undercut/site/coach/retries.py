"""Plays a deal on from one of its positions."""

from msgspec import Struct

from undercut.cluster.pools import Pool
from undercut.site.archive.games import Archive


class Retry(Struct):
    """A deal as it stands after the moves tried."""


class Retries:
    def __init__(self, archive: Archive, pool: Pool) -> None:
        self._archive = archive
        self._pool = pool
