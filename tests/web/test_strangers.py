"""The queue, ratings and moderation, as a program and a host meet them."""

import re

import httpx
import pytest

from tests.client import Player, is_over, play_together, seated_friends, seated_strangers
from tests.rigging import sql
from tests.server import run_undercut, shared_server, wait_until
from undercut.records.reader import read_record


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def running(request, tmp_path_factory):
    is_sqlite = request.param == "sqlite"
    database = None if is_sqlite else request.getfixturevalue("postgres").new_database()
    with shared_server(tmp_path_factory, database=database) as server:
        yield server


@pytest.fixture
def site(running):
    sql(running.database, "DELETE FROM queue")
    return running


def admin(site, *arguments):
    done = run_undercut("admin", *arguments, "--database", site.database)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_two_strangers_play_a_rated_game(site):
    north, south = Player(site), Player(site, "South")
    assert north.me["rating"] == {"value": 1500, "deviation": 100, "games": 0, "provisional": True}
    assert (north.queue(), north.queue()) == (None, None)
    assert north.request("DELETE", "/api/v1/queue").status_code == 204
    assert south.request("POST", "/api/v1/queue").json()["waiting"] == 0
    assert httpx.post(f"{site.url}/api/v1/queue").status_code == 401

    seats = seated_strangers(north, south)
    view, table = seats[0].view, seats[0].table
    assert (view["rated"], view["rules"], view["target"], view["clock"]) == (
        True,
        "standard",
        100,
        30,
    )
    assert north.request("POST", f"/page/tables/{table}/hint").is_client_error
    assert Player(site).join(table).status_code == 409
    play_together(seats, is_over)

    winner, loser = sorted(seats, key=lambda seat: seat.view["winner"] != seat.view["seat"])
    assert [round(seat.player.me["rating"]["value"]) for seat in (winner, loser)] == [1526, 1474]
    assert north.queue() is None
    record = read_record(north.request("GET", f"/api/v1/tables/{table}/record").content)
    assert len(record.deals) == seats[0].view["deal"]
    loser.player.request("POST", f"/page/tables/{table}/block")
    exported = loser.player.request("GET", "/games/export").json()
    assert [change["table_id"] for change in exported["rating"]["changes"]] == [table]
    assert [each["name"] for each in exported["rivals"]["blocked"]] == [winner.player.me["name"]]
    for seat in seats:
        assert seat.player.request("POST", f"/page/tables/{table}/rematch").status_code == 403


def test_the_home_page_offers_a_rated_game_and_never_a_friends(site):
    def offered():
        return re.findall(r"/t/(\w+)/watch", httpx.get(site.url).text)

    seated_friends(site)
    seats = seated_strangers(Player(site), Player(site))
    assert wait_until(offered) == [seats[0].table]
    wait_until(lambda: "0 waiting, 4 playing" in httpx.get(site.url).text)
    assert "/watch" not in seats[0].player.request("GET", "/").text
    assert len({seat["tag"] for seat in seats[0].view["seats"]} - {""}) == len(
        {seat.player.me["tag"] for seat in seats}
    )
    seats[0].play("resign")
    wait_until(lambda: not offered())


def test_a_host_reads_a_report_then_renames_bans_and_unbans(site):
    rude, north = Player(site, "Rude name"), Player(site)
    seats = seated_strangers(rude, north)
    table, report = seats[0].table, {"reason": "name"}
    path = f"/page/tables/{table}/report"
    assert Player(site).request("POST", path, json=report).status_code == 403
    assert north.request("POST", path, json={"reason": "<b>"}).status_code == 422
    for _ in range(2):
        assert north.request("POST", path, json=report).status_code == 200
    listed = admin(site, "reports")
    assert (listed.count(rude.id), f"/t/{table}/replay" in listed) == (1, True)

    admin(site, "rename", rude.id[:8], "Polite")
    seats[1].until(lambda view: view["seats"][1 - view["seat"]]["name"] == "Polite")
    seats[1].play("resign")
    assert "Rude name" not in north.request("GET", "/games").text

    admin(site, "ban", rude.id)
    refused = rude.request("POST", "/api/v1/queue")
    assert (refused.status_code, "barred" in refused.json()["message"]) == (403, True)
    assert rude.create("bot")
    admin(site, "unban", rude.id)
    assert rude.queue() is None


def test_grades_like_the_experts_are_a_lead_and_no_ban(site):
    seats = seated_strangers(Player(site, "Uncanny"), Player(site, "Human"))
    seats[1].play("resign")
    uncanny, human = (seat.player for seat in seats)
    assert uncanny.me["rating"]["games"] == 1
    graded = "SELECT player FROM grades WHERE table_id = :table"
    wait_until(lambda: len(sql(site.database, graded, table=seats[0].table)) == 2, 120)
    for player, points in ((uncanny, 9), (human, 90)):
        change = "UPDATE grades SET decisions = 300, given_up = :g, scale = 1 WHERE player = :id"
        sql(site.database, change, g=points, id=player.id)
    listed = admin(site, "suspects")
    assert (uncanny.id in listed, human.id in listed, "0.030" in listed) == (True, False, True)
    assert uncanny.queue() is None


def test_admin_names_what_is_wrong_and_makes_no_database(server, tmp_path):
    unknown = run_undercut("admin", "ban", "zzzzzzzz", "--database", server.database)
    assert (unknown.returncode != 0, "No player has the id" in unknown.stderr) == (True, True)
    missing = run_undercut("admin", "reports", "--database", f"sqlite:///{tmp_path}/typo.db")
    assert (missing.returncode != 0, "Traceback" in missing.stderr) == (True, False)
    assert list(tmp_path.iterdir()) == []
