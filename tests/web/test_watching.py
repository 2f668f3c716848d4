import json
import re
import socket
from contextlib import suppress

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.client import Player, has_result, plain_move, play_together, seated_friends, watch


def cards_in(frame):
    return set(re.findall(r"\b[A2-9TJQK][CDHS]\b", json.dumps(frame)))


def test_a_watcher_sees_only_what_both_have_seen_and_then_the_showdown(server):
    seats = seated_friends(server)
    watcher = watch(server, seats[0].table)
    assert watcher.view["type"] == "public"
    for seat in seats:
        seat.until(lambda view: view["watchers"] == 1)

    def take_once(view):
        return "take" if len(view["log"]) == 2 else plain_move(view)

    while not has_result(seats[0].view):
        step = seats[0].view["step"]
        view = watcher.until(lambda view, step=step: view["step"] == step)
        assert cards_in(view) <= cards_in(seats[0].view) & cards_in(seats[1].view)
        assert "secret" not in view["proof"]
        assert not {"hand", "legal", "melds", "deadwood", "seat"} & view.keys()
        play_together(seats, lambda view, step=step: view["step"] > step, take_once)
    assert watcher.until(has_result)["result"] == seats[0].view["result"]
    watcher.close()
    seats[0].until(lambda view: view["watchers"] == 0)


def test_a_watcher_is_no_presence_and_makes_no_move(server):
    host, guest = Player(server), Player(server)
    table = host.create()
    guest.join(table)
    # Not even with a seat's own token.
    watcher = watch(server, table, additional_headers=guest.headers)
    view = host.sit(table).until(lambda view: view["watchers"])
    assert (view["phase"], view["seats"][1]["connected"]) == ("waiting", False)
    watcher.socket.send(json.dumps({"id": "a", "step": 0, "move": "resign"}))
    while (reply := watcher.receive())["type"] == "public":
        pass
    assert (reply["code"], reply["id"]) == ("forbidden", "a")


def test_a_host_can_refuse_watchers_for_a_rematch_too(server):
    seats = seated_friends(server, watch=False)
    table = seats[0].table
    assert "Watch the game" not in httpx.get(f"{server.url}/t/{table}").text
    seats[0].play("resign")
    rematch = seats[0].player.request("POST", f"/page/tables/{table}/rematch").json()["id"]
    for refused, status in ((table, 403), (rematch, 403), ("unknown", 404)):
        assert httpx.get(f"{server.url}/t/{refused}/watch").status_code == status
        with pytest.raises(InvalidStatus):
            watch(server, refused)


def test_a_stalled_watcher_is_dropped_and_holds_up_nobody(server):
    seats = seated_friends(server)
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    line.connect(("127.0.0.1", server.port))
    stalled = watch(server, seats[0].table, sock=line, max_queue=1, compression=None)
    keen = watch(server, seats[0].table)
    seats[0].until(lambda view: view["watchers"] == 2)
    # Answers that it never reads fill the line sooner than moves would.
    with suppress(ConnectionClosed):
        for _ in range(150_000):
            stalled.socket.send("?")
    seats[0].until(lambda view: view["watchers"] == 1)
    play_together(seats, has_result)
    assert keen.until(has_result)["result"] == seats[0].view["result"]
