"""Players who saw a deal that a restore then lost must not be dealt it again."""

from tests.client import has_result, play_together, seated_friends
from tests.crash.backups import back_up, restore
from tests.server import Server, wait_until

# More than one deal can score.
LONG_GAME = {"target": 500}


def second_deal(seats):
    """Its commitment and both hands. These players add no entropy of their own."""
    play_together(seats, lambda view: view["deal"] == 2)
    return seats[0].view["proof"]["commitment"], [seat.view["hand"] for seat in seats]


def sit_again(seats, server):
    return [seat.player.sit(seat.table, server) for seat in seats]


def assert_fresh(seats, seen):
    assert seats[0].view["deal"] == 1
    commitment, hands = second_deal(seats)
    assert commitment != seen[0]
    assert not any(hand in seen[1] for hand in hands)


def test_after_undercut_restore_and_when_the_copy_is_served(tmp_path):
    with Server(tmp_path / "site") as server:
        seats = seated_friends(server, settings=LONG_GAME)
        copy = back_up(server.database, tmp_path / "copy.db")
        seen = second_deal(seats)
        server.kill()
        restore(server.database, copy)
        assert_fresh(sit_again(seats, server.start()), seen)
    with Server(tmp_path / "elsewhere", database=f"sqlite:///{copy}") as server:
        assert_fresh(sit_again(seats, server), seen)


def test_after_pg_restore_under_a_live_node_and_under_a_stopped_one(tmp_path, postgres):
    with Server(tmp_path, database=postgres.new_database()) as server:
        seats = seated_friends(server, settings=LONG_GAME)
        dump = back_up(server.database, tmp_path / "dump")
        seen = second_deal(seats)

        restore(server.database, dump)
        for seat in seats:
            seat.until(lambda view: view["deal"] == 1)
        assert_fresh(seats, seen)

        # With no socket open, the node has no later table to compare the restored one with.
        for seat in seats:
            seat.close()
        wait_until(lambda: "undercut_tables 0.0" in seats[0].player.request("GET", "/metrics").text)
        restore(server.database, dump)
        assert_fresh(sit_again(seats, server), seen)

        server.kill()
        restore(server.database, dump)
        assert_fresh(sit_again(seats, server.start()), seen)


def test_even_for_a_deal_that_starts_the_moment_that_a_restore_ends(tmp_path, postgres):
    with Server(tmp_path, database=postgres.new_database()) as server:
        seats = seated_friends(server, settings=LONG_GAME)
        play_together(seats, has_result)
        dump = back_up(server.database, tmp_path / "dump")
        seen = second_deal(seats)
        host = seats[0].player
        # The danger lasts only until the next heartbeat, which sometimes comes first.
        for _ in range(4):
            for seat in seats:
                seat.close()
            wait_until(lambda: "undercut_tables 0.0" in host.request("GET", "/metrics").text)
            restore(server.database, dump)
            seats = sit_again(seats, server)
            assert_fresh(seats, seen)


def test_a_crash_keeps_the_promised_deck(tmp_path, database_url):
    with Server(tmp_path, database=database_url) as server:
        seats = seated_friends(server, settings=LONG_GAME)
        promised = seats[0].view["proof"]["next_commitment"]
        # Making a backup is no restore either.
        back_up(server.database, tmp_path / "copy")
        server.kill()
        assert second_deal(sit_again(seats, server.start()))[0] == promised
        assert not server.logged("store_restored")
