import asyncio

import pytest
from undercut.live.lobby import Setup, open_table
from undercut.live.node import Node

from undercut.bus.local import LocalBus
from undercut.rules.settings import STANDARD
from undercut.store.store import Store
from undercut.table.commands import Say


class Watcher:
    seat = 0

    def __init__(self):
        self.shown = asyncio.Queue()

    def show(self, table):
        self.shown.put_nowait(table)


@pytest.fixture
async def seated(database_url):
    node = Node(Store(database_url), LocalBus(), "here", grace=15, bot_delay=0)
    await node.start()
    player, _ = await node.store.players.create("North")
    table, watcher = await open_table(node, player, None, Setup(STANDARD)), Watcher()
    room = node.admit(await node.rooms.open(table.id), watcher)
    await node.arrive(room, 0)
    await watcher.shown.get()
    yield node, room, watcher
    await node.close()


async def test_a_save_that_outlives_its_caller_still_reaches_the_table(seated):
    node, room, watcher = seated
    saying = asyncio.create_task(node.rooms.apply(room, Say(0, "Hello!")))
    await asyncio.sleep(0)
    saying.cancel()
    assert (await asyncio.wait_for(watcher.shown.get(), 20)).remark.phrase == "Hello!"


async def test_a_read_that_overtakes_a_save_puts_no_view_before_its_acknowledgement(
    seated, monkeypatch
):
    node, room, watcher = seated
    save, reads, shown_first = node.store.tables.save, [], []

    async def save_and_dawdle(change):
        won = await save(change)
        for read in (node.table(change.id), node.rooms.catch_up(room, change.expected + 1)):
            reads.append(asyncio.create_task(read))
        await asyncio.wait(reads, timeout=0.3)
        return won

    monkeypatch.setattr(node.store.tables, "save", save_and_dawdle)
    await node.rooms.apply(
        room, Say(0, "Hello!"), lambda: shown_first.append(watcher.shown.qsize())
    )
    table, _ = await asyncio.gather(*reads)
    assert (shown_first, watcher.shown.qsize(), table.remark.phrase) == ([0], 1, "Hello!")
