"""The database is there, but takes no writes for a while."""

import sqlite3
from contextlib import closing

from tests.client import has_result, play_together, seated_friends
from tests.server import Server, wait_until


def wait_for_outage(server):
    wait_until(lambda: server.logged("store_unavailable"))
    assert not server.is_healthy()
    assert not server.logged("store_recovered")


def assert_recovers(server, seats):
    wait_until(lambda: server.logged("store_recovered"))
    assert server.is_healthy()
    play_together(seats, has_result)
    assert "Traceback" not in server.output, server.output


def test_a_lock_on_sqlite_is_logged_while_it_lasts_and_when_it_ends(tmp_path):
    with Server(tmp_path) as server:
        seats = seated_friends(server)
        with closing(sqlite3.connect(tmp_path / "site.db", timeout=30)) as other:
            other.execute("BEGIN IMMEDIATE")
            wait_for_outage(server)
        assert_recovers(server, seats)


def test_a_node_writes_again_once_postgresql_is_no_longer_read_only(tmp_path, postgres):
    url = postgres.new_database()
    name = url.rpartition("/")[2]
    with Server(tmp_path, database=url) as server:
        seats = seated_friends(server)
        postgres.administer(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
        # Only new sessions take the setting up, and they keep it after it is lifted.
        postgres.administer(
            f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{name}'"
        )
        wait_for_outage(server)
        refused = seats[0].player.request("POST", "/api/v1/tables", json={"opponent": "friend"})
        assert refused.json()["code"] == "unavailable"
        postgres.administer(f"ALTER DATABASE {name} RESET default_transaction_read_only")
        assert_recovers(server, seats)
