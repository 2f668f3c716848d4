"""A program that plays through the public interface."""

import json
import uuid
from contextlib import ExitStack

import httpx
from websockets.sync.client import connect

import undercut
from tests.server import wait_until

OPEN_SOCKETS = ExitStack()


def plain_move(view):
    """Draw, shed for the least deadwood, and knock at once."""
    legal = view["legal"]
    if view["phase"] != "discard":
        return next(move for move in legal if move != "take")
    if "knock" in legal:
        return "knock"

    def left(move):
        return undercut.arrange([card for card in view["hand"] if card != move[-2:]]).deadwood

    return min([move for move in legal if move.startswith("knock")] or legal, key=left)


class Player:
    def __init__(self, server, name="North"):
        self.server = server
        created = httpx.post(f"{server.url}/api/v1/players", json={"name": name}, verify=False)
        assert created.status_code == 201, created.text
        self.id, self.token = created.json()["id"], created.json()["token"]
        self.headers = {"Authorization": f"Bearer {self.token}"}

    def request(self, method, path, **options):
        url = self.server.url + path
        return httpx.request(method, url, headers=self.headers, timeout=60, verify=False, **options)

    def create(self, opponent="friend", **options):
        created = self.request("POST", "/api/v1/tables", json={"opponent": opponent, **options})
        assert created.status_code == 201, created.text
        return created.json()["id"]

    def join(self, table):
        return self.request("POST", f"/api/v1/tables/{table}/join")

    def queue(self):
        answer = self.request("POST", "/api/v1/queue")
        assert answer.status_code == 200, answer.text
        return answer.json()["table"]

    @property
    def me(self):
        return self.request("GET", "/api/v1/me").json()

    def sit(self, table, server=None, query="", **options):
        address = f"ws://127.0.0.1:{(server or self.server).port}/api/v1/tables/{table}/socket"
        options = {"max_queue": None, "close_timeout": 1, **options}
        socket = connect(address + query, additional_headers=self.headers, **options)
        return Seat(self, table, OPEN_SOCKETS.enter_context(socket))

    def sit_to_draw(self, server=None, socket_options=None, **options):
        """At a bot's table, on the first turn. Now and then the bot has knocked before that."""
        while True:
            seat = self.sit(self.create("bot", **options), server, **socket_options or {})
            if not seat.until(lambda view: view["legal"] or view["result"])["result"]:
                return seat


class Seat:
    def __init__(self, player, table, socket):
        self.player, self.table, self.socket = player, table, socket
        self.frames = []
        self.view = None
        self.receive()

    def receive(self, timeout=90):
        frame = json.loads(self.socket.recv(timeout))
        self.frames.append(frame)
        if frame["type"] in ("view", "public"):
            self.view = frame
        return frame

    def until(self, condition):
        while not condition(self.view):
            self.receive()
        return self.view

    def answer(self, frame):
        self.socket.send(json.dumps(frame) if isinstance(frame, dict) else frame)
        while (reply := self.receive())["type"] == "view":
            pass
        return reply

    def play(self, move=None):
        """Returns the frame that was sent, once the view that follows it has come."""
        frame = {"id": uuid.uuid4().hex, "step": self.view["step"]}
        frame["move"] = move or plain_move(self.view)
        assert (reply := self.answer(frame)) == {"type": "ack", "id": frame["id"]}, reply
        self.receive()
        return frame

    def play_until(self, condition, choose=plain_move):
        """For a table whose other seat plays itself."""
        while not condition(self.until(lambda view: view["legal"] or condition(view))):
            self.play(choose(self.view))
        return self.view

    def close(self):
        self.socket.close()


def seated_friends(server, second_server=None, **options):
    """Both seats once the cards are dealt: first the one whose turn it is."""
    host, guest = Player(server), Player(second_server or server, "South")
    table = host.create(**options)
    assert guest.join(table).json()["seat"] == 1
    seats = [host.sit(table), guest.sit(table)]
    for seat in seats:
        seat.until(lambda view: view["phase"] != "waiting")
    return sorted(seats, key=lambda seat: not seat.view["legal"])


def seated_strangers(first, second):
    """A rated game in which both have moved, and so counts. The seats are in that order."""
    table = wait_until(lambda: first.queue() or second.queue(), 40)
    assert first.queue() == second.queue() == table
    seats = [first.sit(table), second.sit(table)]
    for seat in seats:
        seat.until(lambda view: view["phase"] != "waiting")
    # Now and then a first turn could knock. These never do.
    play_together(seats, lambda view: len(view["log"]) == 4, lambda view: view["legal"][0])
    return seats


def watch(server, table, **options):
    address = f"ws://127.0.0.1:{server.port}/api/v1/tables/{table}/watch"
    socket = connect(address, **{"max_queue": None, "close_timeout": 1, **options})
    return Seat(None, table, OPEN_SOCKETS.enter_context(socket))


def play_together(seats, condition, choose=plain_move):
    while not condition(seats[0].view):
        mover = next(seat for seat in seats if seat.view["legal"])
        mover.play(choose(mover.view))
        for seat in seats:
            seat.until(lambda view, mover=mover: view["step"] >= mover.view["step"])


def is_over(view):
    return view["phase"] == "over"


def has_result(view):
    return view["result"] is not None
