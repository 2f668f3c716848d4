from types import SimpleNamespace

import pytest

from undercut.cluster.clock import COASTS_FOR, Clock


@pytest.fixture
def machine():
    """Its clock joined a site whose last heartbeat, at 500, was written half a second ago."""
    machine = SimpleNamespace(elapsed=7.0, calendar=10_000.0)
    machine.clock = Clock(lambda: machine.elapsed, lambda: machine.calendar)
    machine.clock.follow(500, written=9_999.5)
    return machine


def test_a_node_joins_a_live_site_at_its_present_time(machine):
    assert machine.clock.now() == 500.5


@pytest.mark.parametrize("calendar", [0, 10**9])
def test_after_any_downtime_a_site_goes_on_from_its_last_heartbeat(calendar):
    clock = Clock(lambda: 0, lambda: calendar)
    clock.follow(500, written=10_000)
    assert 500 <= clock.now() <= 502


def test_the_calendar_cannot_move_it(machine):
    machine.calendar -= 3600
    machine.elapsed += 1
    assert (machine.clock.follow(500.5, 10_000), machine.clock.now()) == (0, 501.5)


def test_it_stands_still_through_a_long_outage_and_never_runs_backwards(machine):
    machine.elapsed += 10**6
    stopped_at = machine.clock.now()
    assert stopped_at == 500.5 + COASTS_FOR
    machine.clock.follow(500, 10_000)
    machine.clock.confirm(machine.clock.now())
    machine.elapsed += 1
    assert machine.clock.now() == stopped_at + 1


def test_it_catches_up_with_a_peer_and_goes_back_with_a_restore(machine):
    assert machine.clock.follow(9000, 10_000) == 8499.5
    machine.clock.confirm(9000)
    machine.clock.follow(100, 5)
    assert machine.clock.now() == 102
