"""Games are graded once each, whatever happens, and whenever they were played."""

import asyncio
import json
import time

import msgspec
import pytest

from tests.local_node import DAY, eventually, local_node
from tests.rigging import everything_in, sql
from tests.seeded_tables import play_game
from undercut.cluster import load
from undercut.cluster.follow_ups import FollowUpRunner
from undercut.cluster.pools import Pool
from undercut.review.jobs import review_deal
from undercut.site.coach import catching_up, grader, progress
from undercut.site.coach.grader import GRADE_JOB, MOST_FAILURES
from undercut.store.grades import Graded, Totals


@pytest.fixture(autouse=True)
def jobs(monkeypatch):
    """What the workers were given. It runs here, since each would take seconds to start."""
    given = []

    async def run(_pool, job, *arguments):
        given.append(job)
        return await asyncio.to_thread(job, *arguments)

    monkeypatch.setattr(Pool, "run", run)
    return given


@pytest.fixture
def unswept(monkeypatch):
    """Until it is undone, a game is graded only if someone asks."""

    async def nothing(_):
        pass

    with monkeypatch.context() as patch:
        patch.setattr(FollowUpRunner, "_fill_lane", nothing)
        yield patch


async def settled(here, player):
    async def standing():
        found = await here.site.progress.standing(player, seconds=30)
        return not found.is_grading and found

    return await eventually(standing, 200)


async def decisions_in(here, table, seat):
    reviews = (await here.site.archive.stored_reviews(table)).values()
    return [each for review in reviews for each in review.decisions if each.seat == seat]


def blunders_of(here, player):
    query = "SELECT table_id, deal, move FROM blunders WHERE player = :id"
    return set(sql(here.url, query, id=player.id))


async def test_both_players_get_what_the_review_says(here, friends):
    table = await play_game(here, friends, deals=3)
    scores = (await here.site.archive.table(table)).ending.scores
    standings = [await settled(here, player) for player in friends]
    for seat, (player, standing) in enumerate(zip(friends, standings, strict=True)):
        own = await decisions_in(here, table, seat)
        lost = sum(each.loss for each in own)
        assert standing.skill[:2] == (pytest.approx(lost / 3), 3)
        luck = standing.luck
        assert (luck.points, luck.own_play) == (scores[seat] - scores[1 - seat], -round(lost))
        assert luck.cards + luck.own_play + luck.rivals_play + luck.aided_play == luck.points
        blunders = {(table, each.deal, each.index) for each in own if each.verdict == "blunder"}
        assert blunders_of(here, player) == blunders
    assert standings[0].luck.cards == -standings[1].luck.cards
    assert standings[0].skill.placement.level == "beginner"
    assert sql(here.url, "SELECT DISTINCT returns - ended FROM blunders, results") == [
        (pytest.approx(DAY),)
    ]

    by_place = {(each.deal, each.index): each for each in await decisions_in(here, table, 0)}
    assert len(standings[0].habits) > 1
    for habit in standings[0].habits:
        theirs = [each.loss for each in by_place.values() if each.habit == habit.habit]
        assert habit.cost == pytest.approx(sum(theirs) / 3)
        grade, slip = habit.examples[0]
        example = by_place[grade.deal, slip.index]
        assert (example.habit, example.move, example.loss) == (habit.habit, slip.move, max(theirs))


@pytest.mark.parametrize("mark", ["hint", "stand-in"])
async def test_marked_moves_are_not_the_players(here, friends, unswept, mark):
    table = await play_game(here, friends)
    ((text,),) = sql(here.url, "SELECT record FROM deals")
    record = json.loads(text)
    record["moves"] = [
        f"{move} ({mark})" if move.startswith("0 discard") else move for move in record["moves"]
    ]
    sql(here.url, "UPDATE deals SET record = :text", text=json.dumps(record))
    await here.node.follow_ups.hasten(GRADE_JOB, [table], 200)
    every = await decisions_in(here, table, 0)
    own, marked = ([each for each in every if each.mark == which] for which in ("", mark))
    assert any(each.verdict == "blunder" for each in marked)
    (grade,) = await here.store.grades.latest(friends[0].id, 9)
    assert (grade.decisions, grade.weight) == (len(own), 0.5)
    assert grade.given_up == pytest.approx(sum(each.loss for each in own))
    assert grade.aided_gave_up == pytest.approx(sum(each.loss for each in marked))
    assert {move for _, _, move in blunders_of(here, friends[0])} <= {each.index for each in own}


async def test_practice_and_resigning_before_moving_count_for_nothing(here, friends, jobs):
    await play_game(here, friends, origin="practice")
    await play_game(here, friends, resign_after=0)
    assert await settled(here, friends[0]) == (None, 3, [], [], None, False)
    assert jobs == []


async def test_a_resigned_deal_weighs_as_its_decisions_and_is_no_part_of_luck(here, friends):
    await play_game(here, friends, resign_after=2)
    standing = await settled(here, friends[0])
    (grade,) = await here.store.grades.latest(friends[0].id, 9)
    assert (grade.decisions, grade.weight, grade.points) == (2, 2 / 11, None)
    assert (standing.skill, standing.chart, standing.luck) == (None, [], None)
    assert await here.store.grades.latest(friends[1].id, 9) == []


async def test_grading_is_shown_until_every_waiting_game_is_counted(
    here, friends, unswept, monkeypatch
):
    monkeypatch.setattr(progress, "GAMES_A_STEP", 1)
    # No older games are looked for, so only the waiting ones can hold the answer back.
    await here.store.grades.begin_catching_up(
        friends[0].id, grader.GRADER_VERSION, here.node.follow_ups.planned("catch_up", "")
    )
    for seed in range(3):
        await play_game(here, friends, seed)
    standings = [await here.site.progress.standing(friends[0], seconds=200) for _ in range(3)]
    counted = [(each.luck.deals, each.is_grading) for each in standings]
    assert counted == [(1, True), (2, True), (3, False)]


async def test_a_busy_node_grades_only_what_someone_is_waiting_for(here, friends, monkeypatch):
    follow_ups = here.node.follow_ups
    # As if the event loop never rested.
    monkeypatch.setattr(load, "thread_time", time.monotonic)
    await follow_ups.sweep()
    wanted, other = [await play_game(here, friends, seed) for seed in range(2)]
    await here.stay_up_for(5)
    await follow_ups.sweep()
    assert await follow_ups.hasten(GRADE_JOB, [wanted], 200)
    await follow_ups.sweep()
    # The lane takes its jobs in turn, so one that it had taken up would be done by now.
    await follow_ups.hasten(GRADE_JOB, [await play_game(here, friends, 2)], 200)
    assert await follow_ups.pending(GRADE_JOB, [other])

    async def is_graded():
        return not await follow_ups.pending(GRADE_JOB, [other])

    monkeypatch.setattr(load, "thread_time", lambda: 0.0)
    await eventually(is_graded, 200)


async def test_a_deal_is_reviewed_once_however_many_ask(here, friends, jobs):
    table = await here.site.archive.table(await play_game(here, friends, deals=2))

    async def review():
        return [each async for each in here.site.archive.reviews(table)]

    first, second, _ = await asyncio.gather(review(), review(), settled(here, friends[0]))
    assert (len(first), first == second, jobs.count(review_deal)) == (2, True, 2)


async def test_a_game_is_graded_once_though_its_node_stops_and_two_others_race(
    database_url, monkeypatch, unswept
):
    async with local_node(database_url, monkeypatch) as first:
        north, south = await first.player(), await first.player("South")
        table = await play_game(first, (north, south))
        (job,) = await first.store.follow_ups.pending(GRADE_JOB, [table])
    unswept.undo()
    async with (
        local_node(database_url, monkeypatch) as second,
        local_node(database_url, monkeypatch) as third,
    ):
        await second.stay_up_for(5)
        # Nobody asks for it: the sweep finds it.
        grades = await eventually(lambda: second.store.grades.latest(north.id, 9), 200)
        once, again = await second.store.grades.totals(north.id), {north.id: Graded(grades)}
        # As if it had been queued again, and then as if it were still running elsewhere.
        sql(database_url, "INSERT INTO follow_ups VALUES ('grade', :id, '', 1e12, 0)", id=table)
        version = grader.GRADER_VERSION
        await asyncio.gather(*(n.store.grades.add(job, version, again) for n in (second, third)))
        assert (once.deals, await third.store.grades.totals(north.id)) == (1, once)


async def test_older_games_are_graded_on_return_with_blunders_from_only_the_latest(
    here, friends, unswept, monkeypatch
):
    monkeypatch.setattr(catching_up, "GAMES_A_STEP", 2)
    monkeypatch.setattr(catching_up, "_GAMES_SEARCHED", 3)
    north, south = friends
    tables = [await play_game(here, friends, seed) for seed in range(3)]
    for _ in range(5):
        await here.finished(south, north)
    tables += [await play_game(here, friends, seed) for seed in range(3, 6)]
    sql(here.url, "DELETE FROM follow_ups WHERE kind = 'grade'")
    unswept.undo()
    standing = await settled(here, north)
    assert ([point.table for point in standing.chart], standing.luck.deals) == (tables, 6)
    made = [
        (table, each.deal, each.index)
        for table in tables
        for each in await decisions_in(here, table, 0)
        if each.verdict == "blunder"
    ]
    assert set() < blunders_of(here, north) == {b for b in made if b[0] in tables[-2:]} < set(made)
    # Their rival's are done too, and aren't counted again.
    assert (await settled(here, south)).luck.deals == 6


async def test_a_new_grader_replaces_the_grades_and_brings_back_no_blunder(
    here, friends, monkeypatch
):
    await play_game(here, friends, deals=2)
    before = await settled(here, friends[0])
    sql(here.url, "UPDATE grades SET given_up = given_up + 50")
    sql(here.url, "UPDATE grade_totals SET given_up = given_up + 100")
    sql(here.url, "DELETE FROM blunders")
    assert (await settled(here, friends[0])).luck != before.luck
    for module in (grader, catching_up):
        monkeypatch.setattr(module, "GRADER_VERSION", module.GRADER_VERSION + 1)
    assert await settled(here, friends[0]) == before
    assert blunders_of(here, friends[0]) == set()


async def test_games_that_cannot_be_graded_are_passed_over(here, friends, unswept, logged):
    ruined, unplayable, failing, sound = [await play_game(here, friends) for _ in range(4)]
    sql(here.url, "UPDATE tables SET state = '{' WHERE id = :id", id=ruined)
    swap = "UPDATE deals SET record = replace(record, '1 draw', '0 draw') WHERE table_id = :id"
    sql(here.url, swap, id=unplayable)
    tried = "UPDATE follow_ups SET failures = :most, due = 0 WHERE subject = :id"
    sql(here.url, tried, most=MOST_FAILURES, id=failing)
    unswept.undo()
    assert [point.table for point in (await settled(here, friends[0])).chart] == [sound]
    assert sorted((line["event"], line["table"]) for line in logged if "table" in line) == sorted(
        [
            ("table_damaged", ruined[:8]),
            ("table_damaged", unplayable[:8]),
            ("grading_abandoned", failing[:8]),
        ]
    )


async def test_grades_are_exported_and_deleted_even_while_more_are_on_their_way(
    here, friends, unswept, monkeypatch
):
    monkeypatch.setattr(progress, "_GRADES_A_TRIP", 2)
    north, south = friends
    table = await play_game(here, friends, deals=3)
    await here.node.follow_ups.hasten(GRADE_JOB, [table], 200)
    exported = json.loads(msgspec.json.encode(await here.site.progress.exported(north)))
    assert [(each["table_id"], each["deal"]) for each in exported["deals"]] == [
        (table, deal) for deal in (3, 2, 1)
    ]
    assert (exported["totals"]["deals"], "habit" in exported["deals"][0]["slips"][0]) == (3, True)

    for seed in range(progress.GAMES_A_STEP + 1):
        await play_game(here, friends, seed, resign_after=4)
    sql(here.url, "DELETE FROM follow_ups WHERE kind = 'grade'")
    assert (await here.site.progress.standing(north, seconds=30)).is_grading
    assert await here.site.deletion.delete(north)
    assert north.id not in everything_in(here.url)
    unswept.undo()
    assert len((await settled(here, south)).chart) == 1
    assert north.id not in everything_in(here.url)
    assert await here.store.grades.totals(north.id) == Totals()
