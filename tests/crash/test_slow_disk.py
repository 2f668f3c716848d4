"""Each write takes 1.1 seconds, which is longer than the pause between heartbeats."""

from contextlib import ExitStack

import pytest

from tests.client import seated_friends
from tests.crash.machine import PostgresOn
from tests.server import Server, wait_until


@pytest.fixture(params=["sqlite", "cluster"])
def nodes(request, tmp_path, machine):
    with ExitStack() as stack:
        if request.param == "sqlite":
            servers = [Server(tmp_path, "--grace", "2", env=machine.environment)]
        else:
            url = stack.enter_context(PostgresOn(machine)).new_database()
            flags = ("--grace", "2", "--redis", request.getfixturevalue("redis").url)
            servers = [Server(tmp_path / name, *flags, database=url) for name in "ab"]
        yield [stack.enter_context(server) for server in servers]
        assert "Traceback" not in "".join(server.output for server in servers)


def test_stand_ins_and_clocks_fire_and_the_slowness_is_logged(nodes, machine):
    leaver, stayer = seated_friends(*nodes)
    idler, waiter = seated_friends(*nodes, clock=5)
    with machine.slow_disk(1.1):
        leaver.close()
        for absent, present in ((leaver, stayer), (idler, waiter)):
            view = present.until(lambda view: view["log"])
            assert view["seats"][absent.view["seat"]]["covered"]
        # The clock's doing: nobody took a slow node for a dead one.
        assert all(seat["connected"] for seat in waiter.view["seats"])
        wait_until(lambda: all(node.logged("store_slow") for node in nodes))
        assert all(node.is_healthy() for node in nodes)
