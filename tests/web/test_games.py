import json
import sqlite3
from contextlib import closing

import httpx
import msgspec
import pytest

from tests.client import Player, is_over, play_together, seated_friends
from tests.server import wait_until
from undercut.bots.levels import LEVELS
from undercut.records.reader import read_record
from undercut.review.report import DealReview
from undercut.review.wording import worded
from undercut.rules.shuffle import commitment_to


def record_of(seat):
    return httpx.get(f"{seat.player.server.url}/api/v1/tables/{seat.table}/record", timeout=60)


def finished_game(server, name="North"):
    player = Player(server, name)
    seat = player.sit(player.create("bot", length="deal"))
    seat.play_until(is_over)
    return seat


def test_a_record_holds_the_finished_deals_and_never_the_one_in_play(server):
    seats = seated_friends(server, settings={"target": 500})
    promised = seats[0].view["proof"]
    assert read_record(record_of(seats[0]).content).deals == ()
    play_together(seats, lambda view: view["deal"] == 2 and len(view["log"]) == 1)
    (first,) = read_record(record_of(seats[0]).content).deals
    assert commitment_to(first.secret) == promised["commitment"]
    assert seats[0].view["proof"]["commitment"] == promised["next_commitment"]
    assert (
        len(seats[0].player.request("GET", f"/page/tables/{seats[0].table}/replay").json()["deals"])
        == 1
    )
    seats[0].play("resign")
    game = read_record(record_of(seats[0]).content)
    assert (len(game.deals[1].moves), game.resigned) == (1, seats[0].view["seat"])


def test_randomness_counts_only_for_the_commitment_that_it_answers(server):
    player = Player(server)
    table = player.create()
    commitment = player.join(table).json()["next_commitment"]
    player.sit(table, query=f"?commitment={commitment}&entropy=abc")
    player.sit(table, query="?commitment=old&entropy=def")
    guest = Player(server)
    guest.join(table)
    seat = guest.sit(table)
    assert "entropy" not in seat.view["proof"]
    seat.play("resign")
    assert seat.view["proof"]["entropy"] == ["abc", ""]


def test_hints_are_marked_and_never_given_against_a_person(server):
    player = Player(server)
    seat = player.sit_to_draw()
    hint = player.request("POST", f"/page/tables/{seat.table}/hint").json()
    assert hint["reason"]
    seat.play(hint["move"])
    seat.until(lambda view: view["phase"] == "discard")
    seat.play("resign")
    assert record_of(seat).text.count("(hint)") == 1
    for friend in seated_friends(server):
        assert friend.player.request("POST", f"/page/tables/{friend.table}/hint").status_code == 403


def test_a_review_is_stored(server):
    seat = finished_game(server)
    path = f"/page/tables/{seat.table}/review"
    first = seat.player.request("GET", path).text.splitlines()
    with closing(sqlite3.connect(server.folder / "site.db", timeout=10)) as database, database:
        query = "SELECT review FROM reviews WHERE table_id = ? ORDER BY number"
        stored = database.execute(query, [seat.table])
        reviews = [msgspec.json.decode(text, type=DealReview) for (text,) in stored]
        as_read = [worded(review, None) for review in reviews]
        assert [msgspec.json.encode(review).decode() for review in as_read] == first
        marked = "UPDATE reviews SET review = replace(review, '\"noise\":2.0', '\"noise\":7.0')"
        database.execute(f"{marked} WHERE table_id = ?", [seat.table])
    assert json.loads(seat.player.request("GET", path).text.splitlines()[0])["noise"] == 7


def test_a_device_link_works_once_and_is_no_token(server):
    seat = finished_game(server)
    page = seat.player.request("POST", "/games/link").text
    link = page.partition('value="')[2].partition('"')[0]
    as_token = {"Authorization": f"Bearer {link.rpartition('/')[2]}"}
    assert httpx.get(f"{server.url}/games/export", headers=as_token).status_code == 401
    with httpx.Client(follow_redirects=True) as phone:
        assert seat.table not in phone.get(link).text
        assert seat.table in phone.post(link).text
    assert httpx.post(link).status_code == 404


def test_a_player_can_export_everything_then_delete_themselves(server):
    seat, rival = finished_game(server, "Someone leaving"), Player(server)
    player = seat.player
    table = player.create()
    rival.join(table)
    rival_seat, _ = rival.sit(table), player.sit(table)
    exported = player.request("GET", "/games/export").json()
    assert {game["id"]: game["status"] for game in exported["games"]} == {
        seat.table: "finished",
        table: "playing",
    }
    assert record_of(seat).text in [game["record"] for game in exported["games"]]

    assert player.request("POST", "/games/delete").status_code == 200
    assert player.request("GET", "/games/export").status_code == 401
    assert rival_seat.until(is_over)["winner"] == 1
    assert "Deleted player" in rival.request("GET", "/games").text
    with closing(sqlite3.connect(server.folder / "site.db")) as database:
        stored = "".join(database.iterdump())
    assert "Someone leaving" not in stored
    assert exported["player"]["id"] not in stored


def test_a_cancelled_rematch_can_be_offered_again(server):
    first, second = seated_friends(server)
    first.play("resign")

    def rematch(seat):
        return seat.player.request("POST", f"/page/tables/{seat.table}/rematch").json()["id"]

    cancelled = rematch(first)
    first.player.sit(cancelled).play("resign")
    assert cancelled != rematch(second) == rematch(first)


def test_me_has_a_skill_after_a_game_and_a_level_after_enough_deals(server):
    seats = seated_friends(server, settings={"deals": 6})
    player = seats[0].player
    fresh = player.request("GET", "/api/v1/me").json()
    exported = player.request("GET", "/games/export").json()["player"]
    assert exported == {"id": fresh["id"], "name": fresh["name"]}
    assert fresh["skill"] is None
    play_together(seats, is_over)
    skill = wait_until(lambda: player.request("GET", "/api/v1/me").json()["skill"], 200)
    lines = player.request("GET", f"/page/tables/{seats[0].table}/review").text.splitlines()
    seat, reviews = seats[0].view["seat"], [json.loads(line) for line in lines]
    # A deal can end before this seat's first turn.
    played = [
        r["given_up"][seat] for r in reviews if any(d["seat"] == seat for d in r["decisions"])
    ]
    assert (skill["deals"], skill["level"] in LEVELS) == (len(played), True)
    assert skill["given_up"] == pytest.approx(sum(played) / len(played), abs=0.01)

    url = f"{server.url}/api/v1/me"
    assert httpx.get(url, cookies={"undercut": player.token}).json()["skill"] == skill
    assert httpx.get(url).json()["code"] == "unauthorized"
    spec = httpx.get(f"{server.url}/openapi.json").json()
    assert spec["paths"]["/api/v1/me"]["get"]["security"] == [{"HTTPBearer": []}]
