"""A machine's calendar jumps, and no deadline moves."""

import time

from msgspec.structs import replace

from tests.client import Player, seated_friends
from tests.crash.backups import back_up
from tests.crash.machine import DAY, HOUR
from tests.rigging import sql
from tests.server import Server, wait_until
from undercut.table.codec import decode_table, encode

GRACE = 2


def wait_for_heartbeat(server, seconds_ahead):
    """Which also proves that the server's calendar has moved."""
    due = time.time() + seconds_ahead
    between = "SELECT 1 FROM nodes WHERE written BETWEEN :due AND :due + 600"
    wait_until(lambda: sql(server.database, between, due=due))


def unattended_games(server):
    """One that has begun, and one that is waiting for a friend."""
    seats = seated_friends(server)
    for seat in seats:
        seat.close()
    Player(server).create()
    return seats


def wait_for_sweep(server):
    """Plants a table that really is overdue, and sees it expire."""
    table, url = Player(server).create(), server.database
    [(state,)] = sql(url, "SELECT state FROM tables WHERE id = :id", id=table)
    overdue = encode(replace(decode_table(state), expires_at=0.0))
    sql(url, "UPDATE tables SET due = 0, state = :state WHERE id = :id", id=table, state=overdue)
    wait_until(lambda: sql(url, "SELECT 1 FROM results WHERE table_id = :id", id=table))


def assert_nothing_expires(server, seats):
    wait_for_heartbeat(server, 31 * DAY)
    wait_for_sweep(server)
    not_due = "SELECT status FROM tables WHERE due > (SELECT max(beat) FROM nodes) ORDER BY status"
    assert sql(server.database, not_due) == [("playing",), ("waiting",)]
    seats[0].player.sit(seats[0].table, server).play("draw")
    assert "Traceback" not in server.output, server.output


def assert_usual_grace(leaver, stayer):
    seat, left = leaver.view["seat"], time.monotonic()
    leaver.close()
    counting = stayer.until(lambda view: not view["seats"][seat]["connected"])
    # Two nodes' times can differ by as long as a heartbeat takes to store.
    assert counting["seats"][seat]["cover_in"] <= GRACE + 1
    stayer.until(lambda view: view["seats"][seat]["covered"])
    assert GRACE - 1 <= time.monotonic() - left < 30


def test_a_backup_served_31_days_later_has_its_open_games(tmp_path, machine):
    with Server(tmp_path / "then") as server:
        seats = unattended_games(server)
        copy = back_up(server.database, tmp_path / "copy.db")
    machine.set_calendar(31 * DAY)
    with Server(tmp_path / "now", database=f"sqlite:///{copy}", env=machine.environment) as server:
        assert_nothing_expires(server, seats)


def test_a_jump_of_31_days_expires_nothing(tmp_path, machine, database_url):
    with Server(tmp_path, database=database_url, env=machine.environment) as server:
        seats = unattended_games(server)
        machine.set_calendar(31 * DAY)
        assert_nothing_expires(server, seats)


def test_a_step_back_leaves_the_grace_as_it_was(tmp_path, machine):
    with Server(tmp_path, "--grace", str(GRACE), env=machine.environment) as server:
        seats = seated_friends(server)
        machine.set_calendar(-HOUR)
        wait_for_heartbeat(server, -HOUR)
        assert_usual_grace(*seats)


def test_nodes_whose_calendars_differ_give_the_same_grace(tmp_path, machine, postgres, redis):
    flags, url = ("--grace", str(GRACE), "--redis", redis.url), postgres.new_database()
    with (
        Server(tmp_path / "right", *flags, database=url) as right,
        Server(tmp_path / "wrong", *flags, database=url, env=machine.environment) as wrong,
    ):
        for seconds_ahead, leaving_from in ((-HOUR, wrong), (-HOUR, right), (31 * DAY, wrong)):
            machine.set_calendar(0)
            seats = seated_friends(right, wrong)
            machine.set_calendar(seconds_ahead)
            wait_for_heartbeat(wrong, seconds_ahead)
            assert_usual_grace(*sorted(seats, key=lambda s: s.player.server is not leaving_from))
        assert "Traceback" not in right.output + wrong.output
