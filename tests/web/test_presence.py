import time

import pytest
from websockets import InvalidStatus

from tests.client import Player, seated_friends
from tests.server import shared_server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with shared_server(tmp_path_factory, "--grace", "1.5") as running:
        yield running


def test_closing_the_first_of_two_tabs_starts_no_bot(server):
    mover, other = seated_friends(server)
    second_tab = mover.player.sit(mover.table)
    mover.close()
    time.sleep(2)
    second_tab.play("draw")
    other.until(lambda view: view["phase"] == "discard")
    dealt = [frame for frame in other.frames if frame["phase"] != "waiting"]
    assert all(seat["connected"] and not seat["covered"] for f in dealt for seat in f["seats"])


def test_a_reconnect_has_the_seat_though_the_old_socket_looks_open(server):
    mover, other = seated_friends(server)
    again = mover.player.sit(mover.table)
    again.play("draw")
    assert other.until(lambda view: view["phase"] == "discard")["step"] == again.view["step"]


def test_a_stand_in_plays_a_dropped_seat_until_its_player_returns(server):
    mover, other = seated_friends(server)
    index = mover.view["seat"]
    mover.close()
    assert other.until(lambda view: view["seats"][index]["cover_in"])["log"] == []
    assert other.until(lambda view: view["legal"])["seats"][index]["covered"]
    back = mover.player.sit(mover.table)
    assert not back.view["seats"][index]["covered"]
    assert back.view["step"] == other.until(lambda v: not v["seats"][index]["covered"])["step"]


def test_when_both_leave_no_bot_plays(server):
    mover, other = seated_friends(server)
    mover.close()
    other.close()
    time.sleep(2)
    assert mover.player.sit(mover.table).view["log"] == []


def test_a_silent_line_counts_as_absent_while_it_is_still_open(server):
    mover, other = seated_friends(server)
    index = mover.view["seat"]
    # Its reader needs this lock to answer a ping.
    with mover.socket.protocol_mutex:
        other.until(lambda view: view["seats"][index]["cover_in"])
    assert not other.until(lambda view: view["seats"][index]["connected"])["seats"][index][
        "covered"
    ]
    mover.socket.send('{"type":"ping"}')
    while mover.receive()["type"] != "pong":
        pass


def test_a_speed_must_be_one_that_we_have(server):
    player = Player(server)
    table = player.create("bot")
    assert player.sit(table, query="?speed=fast").view["deal"] == 1
    with pytest.raises(InvalidStatus, match="422"):
        player.sit(table, query="?speed=warp")
