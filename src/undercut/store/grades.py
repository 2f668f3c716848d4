"""Stored grades."""

from undercut.store.database import Database


class Grades:
    def __init__(self, database: Database) -> None:
        self._database = database
