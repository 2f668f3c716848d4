"""Stored puzzles."""

from undercut.store.database import Database


class Puzzles:
    def __init__(self, database: Database) -> None:
        self._database = database
