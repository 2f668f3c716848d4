"""Takes a name that a moderator has replaced off every game that showed it."""

from undercut.cluster.node import Node
from undercut.site.play.reseating import change_everywhere
from undercut.site.play.rooms import Rooms
from undercut.store.follow_ups import FollowUp
from undercut.store.moderation import Moderation
from undercut.store.tables import Tables
from undercut.table.commands import Rename

RENAME_JOB = "rename_player"


class Renaming:
    """The command line only stores the job, since it isn't a node."""

    def __init__(self, moderation: Moderation, tables: Tables, rooms: Rooms, node: Node) -> None:
        self._moderation = moderation
        self._tables = tables
        self._rooms = rooms
        node.follow_ups.handle(RENAME_JOB, self._rename)

    async def _rename(self, job: FollowUp) -> None:
        while True:
            found = await self._moderation.with_ids([job.subject])
            name = found[0].name if found else ""
            renaming = Rename(job.subject, name, even_if_over=True)
            await change_everywhere(self._rooms, self._tables, job.subject, renaming)
            if await self._moderation.finish_renaming(job, name):
                return
