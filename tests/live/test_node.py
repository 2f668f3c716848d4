import asyncio

from undercut.bus.local import LocalBus
from undercut.live.lobby import Setup, open_table
from undercut.live.node import Node
from undercut.rules.settings import STANDARD
from undercut.store.store import Store
from undercut.table.commands import Say


class Watcher:
    seat = 0

    def __init__(self):
        self.shown = asyncio.Queue()

    def show(self, table):
        self.shown.put_nowait(table)


async def test_a_save_that_outlives_its_caller_still_reaches_the_table(database_url):
    node = Node(Store(database_url), LocalBus(), "here", grace=15, bot_delay=0)
    await node.start()
    player, _ = await node.store.players.create("North")
    table, watcher = await open_table(node, player, None, Setup(STANDARD)), Watcher()
    room = node.admit(await node.rooms.open(table.id), watcher)
    await node.arrive(room, 0)
    await watcher.shown.get()

    saying = asyncio.create_task(node.rooms.apply(room, Say(0, "Hello!")))
    await asyncio.sleep(0)
    saying.cancel()
    assert (await asyncio.wait_for(watcher.shown.get(), 20)).remark.phrase == "Hello!"
    await node.close()
