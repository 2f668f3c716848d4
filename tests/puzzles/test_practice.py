import asyncio
import uuid
from collections import Counter
from random import Random
from types import SimpleNamespace

import pytest

from tests.local_node import DAY, eventually, local_node
from tests.puzzles.blundering import CARDS, MOVES, PLACE
from tests.rigging import everything_in, sql, with_cards
from undercut.bots.roster import warm_up
from undercut.rules.moves import move_named
from undercut.site.puzzles import own_blunders, restocking
from undercut.site.puzzles.ladder import lessons_in_turn
from undercut.site.puzzles.practice import Practice
from undercut.site.puzzles.puzzle import THEME_OF
from undercut.site.puzzles.starter import starter_puzzles
from undercut.store.blunders import Blunder, add_blunders
from undercut.store.puzzles import StoredPuzzle, Try
from undercut.table.codec import encode
from undercut.table.commands import Play
from undercut.table.refusal import RefusedError

STARTERS = starter_puzzles()


class Worker:
    """Runs the real jobs in this process, which spares each test a worker's start."""

    patience = 120

    def __init__(self):
        self.jobs = 0
        self.is_ready = asyncio.Event()

    async def run(self, job, *arguments):
        self.jobs += 1
        await self.is_ready.wait()
        return await asyncio.to_thread(job, *arguments)


class Solving:
    """One player at one node. Its worker is busy until a test says otherwise."""

    def __init__(self, here, player):
        self.here, self.player, self.worker = here, player, Worker()
        store = here.store
        parts = (store.puzzles, store.blunders, here.site.archive, self.worker, here.node)
        self.practice = Practice(*parts)

    async def next(self, theme=None):
        return await self.practice.next(self.player, theme)

    async def mark(self, view, move):
        return await self.practice.mark(self.player, view.id, view.meeting, move)

    async def solve(self, is_right=True, theme=None):
        puzzle = STARTERS[(view := await self.next(theme)).id]
        return await self.mark(view, puzzle.best if is_right else puzzle.trap)

    def has_met(self, puzzles):
        rows = ", ".join(f"(:me, '{p.id}', 0, '{p.best}', {n})" for n, p in enumerate(puzzles))
        sql(self.here.url, f"INSERT INTO puzzle_tries VALUES {rows}", me=self.player.id)

    async def blunder(self):
        """In a finished game, and due in a day."""
        here = self.here
        table = await here.begun(self.player, await here.player("South"))
        rigged = with_cards(await here.site.archive.table(table), **CARDS)
        change = "UPDATE tables SET state = :state, version = version + 1 WHERE id = :id"
        sql(here.url, change, state=encode(rigged), id=table)
        room, _ = await here.sit(table, 0)
        await eventually(lambda: holds(room.table.step >= rigged.step))
        for move in MOVES:
            play = Play(0, uuid.uuid4().hex, room.table.step, move_named(move))
            await here.site.attendance.play(room, play, lambda: None)
        await here.resign(table, 1)
        row = Blunder(self.player.id, table, *PLACE, here.node.clock.calendar() + DAY)
        await here.store._database.write(lambda connection: add_blunders(connection, [row]))
        return table

    def wait(self, seconds):
        self.here.time.calendar_shift += seconds


async def holds(condition):
    return condition


@pytest.fixture
async def me(database_url, monkeypatch):
    async with local_node(database_url, monkeypatch) as here:
        yield Solving(here, await here.player())


@pytest.fixture
def ready(me, monkeypatch):
    warm_up("expert")
    monkeypatch.setattr(own_blunders, "_WORTH_WAITING", 60)
    me.worker.is_ready.set()


async def test_looking_changes_nothing_and_every_node_shows_the_same(me, monkeypatch):
    first = await me.next()
    async with local_node(me.here.url, monkeypatch) as other:
        assert await other.site.puzzles.next(me.player, None) == first == await me.next()
    assert sql(me.here.url, "SELECT * FROM solvers") == []
    assert me.worker.jobs == 0


async def test_only_the_first_try_counts(me):
    puzzle = STARTERS[(view := await me.next()).id]
    first = await me.mark(view, puzzle.trap)
    assert (first.is_right, first.decision.loss) == (False, puzzle.losses[puzzle.trap])
    assert await me.mark(view, puzzle.best) == first
    assert (first.progress.tried, first.progress.solved) == (1, 0)


async def test_tries_that_race_on_two_nodes_count_once_each(me, monkeypatch):
    async with local_node(me.here.url, monkeypatch) as other:
        racing = [
            practice.mark(me.player, puzzle.id, 0, move)
            for puzzle in list(STARTERS.values())[:5]
            for practice, move in [(me.practice, puzzle.best), (other.site.puzzles, puzzle.trap)]
        ]
        answers = await asyncio.gather(*racing)
    assert [each.decision for each in answers[::2]] == [each.decision for each in answers[1::2]]
    progress = (await me.next()).progress
    assert (progress.tried, progress.solved) == (5, sum(each.is_right for each in answers[::2]))


async def test_they_get_harder_as_you_succeed_and_easier_as_you_fail(me):
    climb = [await me.solve(theme="melds") for _ in range(20)]
    assert [each.progress.level for each in climb[2:16:4]] == [1, 2, 3, 4]
    levels = [each.level for each in climb]
    assert levels == sorted(levels) and levels[0] <= 2 and levels[-1] == 5
    fall = [(await me.solve(False, "melds")).level for _ in range(11)]
    assert fall == sorted(fall, reverse=True) and fall[-1] == levels[0]


def test_a_themes_answers_are_equally_likely():
    chance = Random(0)
    served = Counter(lessons_in_turn(None, chance)[0] for _ in range(8000))
    assert served["take"] == pytest.approx(served["draw"], rel=0.15)
    assert served["knock_early"] == pytest.approx(served["knock_late"], rel=0.15)


async def test_none_comes_again_while_there_are_others_and_then_it_doesnt_count(me):
    themed = [each for each in STARTERS.values() if THEME_OF[each.shelf.lesson] == "knock"]
    last = themed[::20]
    me.has_met([each for each in themed if each not in last])
    for _ in last:
        assert (await me.next("knock")).id in {each.id for each in last}
        await me.solve(theme="knock")
    again = await me.next("knock")
    assert again.meeting == 1
    assert (await me.solve(theme="knock")).progress.tried == len(last)
    assert (await me.next("knock")).id != again.id


async def test_more_are_made_for_someone_running_out_and_then_it_stops(me, ready, monkeypatch):
    monkeypatch.setattr(restocking, "secrets", SimpleNamespace(randbits=Random(0).getrandbits))
    me.has_met([each for each in STARTERS.values() if each.shelf.lesson == "melds"])
    sql(me.here.url, "INSERT INTO solvers VALUES (:me, 12, 0, 0, 0, 0)", me=me.player.id)
    await me.next("melds")
    await me.practice._supply._restocker._task
    made = sql(me.here.url, "SELECT id, lesson, level FROM puzzles")
    assert len(made) >= 6 and {row[1:] for row in made} == {("melds", 4)}
    jobs, view = me.worker.jobs, await me.next("melds")
    assert view.id in {row[0] for row in made} and view.meeting == 0
    answer = await me.mark(view, view.mine.legal[0])
    assert answer.decision.reason and answer.progress.tried == 1
    assert me.worker.jobs == jobs


async def test_the_oldest_stored_puzzles_make_room(me):
    puzzles, most = me.here.store.puzzles, restocking.MOST_A_SHELF
    await puzzles.add([StoredPuzzle("other", "melds", 2, 0, "")], most)
    await puzzles.add([StoredPuzzle("old", "melds", 1, 0, "")], most)
    await puzzles.record(Try(me.player.id, "old", 0, "draw", 0), lambda solver: solver)
    await puzzles.add([StoredPuzzle(f"p{n}", "melds", 1, 0, "") for n in range(most)], most)
    kept = {each for (each,) in sql(me.here.url, "SELECT id FROM puzzles")}
    assert kept == {"other", *(f"p{n}" for n in range(most))}
    assert await puzzles.tries(me.player.id) == []


async def test_a_damaged_puzzle_is_dropped(me):
    melds = [each for each in STARTERS.values() if each.shelf.lesson == "melds"]
    me.has_met(melds)
    await me.here.store.puzzles.add([StoredPuzzle("bad", "melds", 3, melds[0].grader, "{")], 9)
    assert (await me.next("melds")).id in STARTERS
    assert sql(me.here.url, "SELECT id FROM puzzles") == []


async def test_a_blunder_comes_back_after_a_day_and_then_less_often(me, ready):
    table = await me.blunder()
    me.wait(DAY - 600)
    assert not (await me.next()).is_own
    me.wait(1200)
    gaps = []
    for move in ("discard JD", "discard JD", "discard 4D", "discard JD"):
        assert not (await me.next("melds")).is_own
        view = await me.next()
        assert (view.is_own, view.progress.own_due) == (True, 1)
        answer = await me.mark(view, move)
        assert answer.decision.reason and answer.progress.own_due == 0
        assert (answer.own.table, answer.own.deal, answer.own.index) == (table, *PLACE)
        assert answer.own.played == MOVES[-1]
        again = await me.mark(view, "discard AS")
        assert (again.decision, again.progress) == (answer.decision, answer.progress)
        gaps.append(round(again.own.returns_in / 3600))
        await me.solve()
        await me.solve()
        me.wait(answer.own.returns_in - 600)
        assert not (await me.next()).is_own
        me.wait(1200)
    assert gaps == [3 * 24, 7 * 24, 1, 3 * 24]


async def test_any_move_within_the_noise_solves_a_blunder(me, ready):
    await me.blunder()
    me.wait(2 * DAY)
    view = await me.next()
    losses = (await me.practice._own.due(me.player.id)).losses
    answer = await me.mark(view, next(move for move, loss in losses.items() if 0 < loss < 2))
    assert answer.is_right and answer.decision.move != answer.decision.best
    with pytest.raises(RefusedError, match="no longer here"):
        await me.practice.mark(await me.here.player("East"), view.id, 0, "discard JD")


async def test_blunders_dont_crowd_out_the_rest(me, ready):
    for _ in range(3):
        await me.blunder()
    me.wait(2 * DAY)
    owns = []
    for _ in range(7):
        owns.append((view := await me.next()).is_own)
        await me.mark(view, view.mine.legal[0])
    assert owns == [True, False, False, True, False, False, True]


async def test_a_busy_worker_only_puts_a_blunder_off(me):
    await me.blunder()
    me.wait(2 * DAY)
    assert (await me.solve()).is_right
    me.worker.is_ready.set()

    async def is_own():
        return (await me.next()).is_own

    await eventually(is_own, 200)
    assert me.worker.jobs == 1


async def test_a_blunder_whose_game_cant_be_read_is_dropped(me, ready):
    unreadable, illegal, sound = [await me.blunder() for _ in range(3)]
    sql(me.here.url, "UPDATE deals SET record = '{' WHERE table_id = :id", id=unreadable)
    change = "UPDATE deals SET record = replace(record, 'discard 4H', 'discard QS')"
    sql(me.here.url, f"{change} WHERE table_id = :id", id=illegal)
    me.wait(2 * DAY)
    assert (await me.next()).id.startswith(sound)
    assert sql(me.here.url, "SELECT table_id FROM blunders") == [(sound,)]


async def test_export_and_deletion_cover_it_all(me, ready):
    table = await me.blunder()
    answer = await me.solve()
    exported = await me.practice.exported(me.player)
    assert exported["solved"] == 1
    assert [each["move"] for each in exported["tries"]] == [answer.decision.move]
    assert [each["table_id"] for each in exported["blunders"]] == [table]
    await me.here.site.deletion.delete(me.player)
    await eventually(lambda: holds(me.player.id not in everything_in(me.here.url)))
