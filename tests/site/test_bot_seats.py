import uuid

import pytest

from tests.local_node import eventually, local_node
from undercut.bots import simple
from undercut.bots.levels import choose_move
from undercut.cluster.pools import Pool
from undercut.protocol.moves import NEXT
from undercut.review.jobs import hint_for
from undercut.rules.settings import read_rules
from undercut.store.tables import Tables
from undercut.table.commands import Play
from undercut.table.terms import Terms


@pytest.fixture
def asked(monkeypatch):
    """The pool and the view of each job, which `simple` answers without a process."""
    jobs = []

    async def run(pool, job, argument=None):
        if job is int:
            return None
        views = [argument] if job is hint_for else [question.view for question in argument]
        jobs.extend((pool, view) for view in views)
        return [simple.choose(view, 0) for view in views]

    monkeypatch.setattr(Pool, "run", run)
    monkeypatch.setattr(Pool, "is_started", True)
    return jobs


async def bot_table(here, player, level):
    rules = read_rules("standard target=500", "match")
    return (await here.site.seating.host(player, level, rules, Terms())).id


async def play_until_turn_in(here, table_id, number):
    """Seat 0 plays until the bot has moved in that deal. Returns the deals that it saw end."""
    room, subscriber = await here.sit(table_id, 0)
    ended, first_step = {}, room.table.step
    while True:
        table = await subscriber.shown.get()
        deal, move = table.game.deal, None
        if deal.result:
            ended[table.game.deal_number] = deal
            move = None if table.seats[0].ready else NEXT
        elif deal.turn == 0:
            has_bot_moved = deal.log and deal.log[-1].seat == 1 and table.step > first_step
            if table.game.deal_number >= number and has_bot_moved:
                await here.site.attendance.leave(room, 0, subscriber)
                return list(ended.values())
            view = deal.view(0, (0, 0))
            move = simple.choose(view, 0)
            # The bot must get a turn in every deal, whatever the cards.
            if move.verb == "knock" and all(action.seat == 0 for action in deal.log):
                move = next(other for other in view.legal if other.verb == "discard")
        if move and table.step == room.table.step:
            play = Play(0, uuid.uuid4().hex, table.step, move)
            await here.site.attendance.play(room, play, lambda: None)


async def test_the_expert_gets_the_past_for_one_read_a_deal(here, asked, monkeypatch):
    reads, finished_deals = [], Tables.finished_deals

    async def counted(tables, table_id):
        reads.append(table_id)
        return await finished_deals(tables, table_id)

    monkeypatch.setattr(Tables, "finished_deals", counted)
    ended = await play_until_turn_in(here, await bot_table(here, await here.player(), "expert"), 3)
    past = tuple(deal.as_past(1) for deal in ended)
    assert {view.past for _, view in asked} == {past[:count] for count in range(len(past) + 1)}
    assert len(reads) == len(past) >= 2


async def test_another_node_knows_it_too(here, asked, monkeypatch):
    table_id = await bot_table(here, await here.player(), "expert")
    ended = await play_until_turn_in(here, table_id, 2)
    asked.clear()
    async with local_node(here.url, monkeypatch) as other:
        await play_until_turn_in(other, table_id, 2)
    assert asked[0][1].past[0] == ended[0].as_past(1)


async def test_other_levels_get_none(here, asked):
    await play_until_turn_in(here, await bot_table(here, await here.player(), "club"), 2)
    assert not any(view.past for _, view in asked)


async def test_a_hint_gets_none(here, asked):
    player = await here.player()
    table_id = await bot_table(here, player, "expert")
    await play_until_turn_in(here, table_id, 2)
    await here.site.actions.hint(table_id, player)
    _, view = asked[-1]
    assert (view.seat, view.past) == (0, ())


async def test_hints_use_the_bots_process_only_while_their_own_starts(here, asked):
    player = await here.player()
    table_id = await bot_table(here, player, "expert")
    await play_until_turn_in(here, table_id, 1)
    ((bots, _), *_) = asked

    async def has_own_pool():
        await here.site.actions.hint(table_id, player)
        return asked[-1][0] is not bots

    assert not await has_own_pool()
    assert await eventually(has_own_pool)


async def test_a_move_too_slow_for_a_batch_is_asked_for_alone(here, monkeypatch):
    alone = []

    async def run(pool, job, *arguments):
        if job is not choose_move:
            return arguments and [None] * len(arguments[0])
        alone.append(arguments[1])
        return simple.choose(arguments[1], 0)

    monkeypatch.setattr(Pool, "run", run)
    await play_until_turn_in(here, await bot_table(here, await here.player(), "expert"), 2)
    assert alone[-1].past
