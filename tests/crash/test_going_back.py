"""A PostgreSQL dump, restored while the site runs."""

import time

import pytest

from tests.client import Player, has_result, play_together, seated_friends
from tests.crash.backups import back_up, pg_restore, restore
from tests.crash.machine import DAY
from tests.rigging import sql
from tests.server import Server, shared_server, wait_until

POSITION = ("step", "hand", "upcard", "stock", "log", "legal")


@pytest.fixture(scope="module")
def first(tmp_path_factory, postgres, redis):
    flags, database = ("--redis", redis.url), postgres.new_database()
    with shared_server(tmp_path_factory, *flags, database=database) as node:
        yield node


@pytest.fixture(scope="module")
def second(tmp_path_factory, first, redis):
    with shared_server(tmp_path_factory, "--redis", redis.url, database=first.database) as node:
        yield node


def positions(seats):
    return [[seat.view[field] for field in POSITION] for seat in seats]


def dump_then_move_twice(seats, file):
    """Returns what each seat could see when the dump was made."""
    mover, other = seats
    back_up(mover.player.server.database, file)
    dumped = positions(seats)
    mover.play("draw")
    # Not a knock, so that the deal goes on.
    mover.play(next(move for move in mover.view["legal"] if move.startswith("discard")))
    other.until(lambda view: view["legal"])
    return dumped


def assert_adopted(seats, dumped):
    for seat, (step, *_) in zip(seats, dumped, strict=True):
        seat.until(lambda view, step=step: view["step"] == step)
        named = [line["table"] for line in seat.player.server.logged("table_went_back")]
        assert seat.table[:8] in named
        assert seat.table not in seat.player.server.output
    assert positions(seats) == dumped
    play_together(seats, has_result)


def test_open_sockets_are_shown_the_restored_table_unasked(first, tmp_path):
    seats = seated_friends(first)
    dumped = dump_then_move_twice(seats, tmp_path / "dump")
    before = len(first.logged("store_restored"))
    restore(first.database, tmp_path / "dump")
    assert_adopted(seats, dumped)
    wait_until(lambda: len(first.logged("store_restored")) > before)


def test_a_move_that_follows_the_lost_ones_is_refused(first, tmp_path):
    seats = seated_friends(first)
    dumped = dump_then_move_twice(seats, tmp_path / "dump")
    restore(first.database, tmp_path / "dump")
    late = {"id": "late", "step": seats[1].view["step"], "move": "draw"}
    assert seats[1].answer(late)["code"] == "stale"
    assert_adopted(seats, dumped)


def test_players_who_leave_and_come_back_find_the_restored_table(first, tmp_path):
    seats = seated_friends(first)
    dumped = dump_then_move_twice(seats, tmp_path / "dump")
    restore(first.database, tmp_path / "dump")
    for seat in seats:
        seat.close()
    seats = [seat.player.sit(seat.table) for seat in seats]
    assert positions(seats) == dumped
    play_together(seats, has_result)


def test_two_nodes_both_adopt_the_restored_table(first, second, tmp_path):
    seats = seated_friends(first, second)
    dumped = dump_then_move_twice(seats, tmp_path / "dump")
    restore(first.database, tmp_path / "dump")
    assert_adopted(seats, dumped)


def test_live_nodes_take_up_the_time_of_a_dump_31_days_old(first, second, tmp_path):
    url, waiting = first.database, Player(first).create()
    status = f"SELECT status FROM tables WHERE id = '{waiting}'"
    seats = seated_friends(first, second)
    dumped = dump_then_move_twice(seats, tmp_path / "dump")
    [(later,)] = sql(url, f"UPDATE site SET beat = beat + {31 * DAY} RETURNING beat")
    wait_until(lambda: sql(url, status) == [("expired",)])

    restore(url, tmp_path / "dump")
    now = time.time()
    wait_until(lambda: len(sql(url, "SELECT id FROM nodes WHERE written > :now", now=now)) == 2)
    assert_adopted(seats, dumped)
    assert sql(url, "SELECT max(beat) FROM nodes")[0][0] < later - 30 * DAY
    assert sql(url, status) == [("waiting",)]


def test_a_player_who_drops_just_as_an_old_dump_is_restored_gets_the_usual_grace(
    postgres, tmp_path
):
    with Server(tmp_path, "--grace", "1", database=postgres.new_database()) as node:
        url, latest = node.database, "SELECT max(beat) FROM nodes"
        # The danger lasts only until the next heartbeat, which sometimes comes first.
        for _ in range(3):
            leaver, stayer = seated_friends(node)
            back_up(url, tmp_path / "dump")
            [(later,)] = sql(url, f"UPDATE site SET beat = ({latest}) + {DAY} RETURNING beat")
            wait_until(lambda later=later: sql(url, latest)[0][0] >= later)
            restore(url, tmp_path / "dump")
            leaver.close()
            assert stayer.until(lambda view: view["log"])["seats"][leaver.view["seat"]]["covered"]


def test_a_node_waits_out_a_restore_that_is_not_one_transaction(postgres, tmp_path):
    url = postgres.new_database()
    name = url.rpartition("/")[2]

    def wait_for_a_heartbeat_to_fail():
        [(now,)] = postgres.administer("SELECT now()")
        since = f"datname = '{name}' AND query = 'ROLLBACK' AND query_start > '{now}'"
        wait_until(lambda: postgres.administer(f"SELECT 1 FROM pg_stat_activity WHERE {since}"))

    with Server(tmp_path, database=url) as node:
        seats = seated_friends(node)
        dumped = dump_then_move_twice(seats, tmp_path / "dump")
        postgres.administer(f"DROP DATABASE {name} WITH (FORCE)")
        postgres.new_database(name=name)
        wait_until(lambda: not node.is_healthy())
        for section in ("pre-data", "data"):
            wait_for_a_heartbeat_to_fail()
            pg_restore(url, tmp_path / "dump", f"--section={section}")
        pg_restore(url, tmp_path / "dump", "--section=post-data")
        wait_until(node.is_healthy)
        seats = [seat.player.sit(seat.table) for seat in seats]
        assert positions(seats) == dumped
        play_together(seats, has_result)
        assert node.logged("store_restored")
        assert "Traceback" not in node.output, node.output
