import re

import httpx
import pytest

from tests.client import Player, is_over, seated_friends
from tests.rigging import everything_in


def test_a_link_preview_takes_no_seat(server):
    table = Player(server).create()
    for method in ("GET", "HEAD"):
        response = httpx.request(method, f"{server.url}/t/{table}")
        assert (response.status_code, dict(response.cookies)) == (200, {})
    assert Player(server).join(table).status_code == 200


def test_nobody_becomes_a_player_by_asking_for_a_seat_that_they_cannot_have(server):
    full = Player(server).create("bot")
    for table, status in (("nope", 404), (full, 409), ("李", 404), ("%00", 404)):
        response = httpx.post(f"{server.url}/t/{table}", data={"name": "Never seated"})
        assert (response.status_code, dict(response.cookies)) == (status, {})
    assert "Never seated" not in everything_in(server.database)


def test_cancelling_closes_a_table_before_its_first_deal_and_never_resigns(server):
    host = Player(server)
    waiting, (playing, _) = host.sit(host.create()), seated_friends(server)

    def cancel(player, seat):
        return player.request("POST", f"/api/v1/tables/{seat.table}/cancel").status_code

    assert [cancel(player, waiting) for player in (Player(server), host, host)] == [403, 200, 200]
    assert (waiting.until(is_over)["ending"], waiting.view["winner"]) == ("cancelled", None)
    assert Player(server).join(waiting.table).status_code == 410
    assert cancel(playing.player, playing) == 409
    playing.play("draw")
    assert playing.view["ending"] is None


def test_health_answers_head(server):
    assert httpx.head(f"{server.url}/healthz").status_code == 200


def test_joining_is_repeatable_but_a_third_player_is_refused(server):
    host, guest = Player(server), Player(server)
    table = host.create()
    assert [guest.join(table).json()["seat"] for _ in range(2)] == [1, 1]
    assert host.join(table).json()["seat"] == 0
    for full in (table, host.create("bot")):
        refusal = Player(server).join(full)
        assert (refusal.status_code, refusal.json()["code"]) == (409, "full")


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("tables", {}, 422, "opponent"),
        ("tables", {"opponent": "bot", "level": "wizard"}, 422, "level"),
        ("tables", {"opponent": "bot", "length": 3}, 422, "length"),
        ("tables", {"opponent": "bot", "rules": "canasta"}, 422, "canasta"),
        ("tables", {"opponent": "bot", "settings": {"target": 5}}, 422, "target must be"),
        ("tables", {"opponent": "bot", "settings": {"jokers": 2}}, 422, "jokers"),
        ("tables", {"opponent": "bot", "jokers": 2}, 422, "jokers"),
        ("tables/nowhere/join", None, 404, "no such table"),
        ("players", {"name": "x" * 41}, 422, "40 characters"),
        ("players", {"name": "a\x00b"}, 422, "control characters"),
        ("players", {"name": "x" * 5000}, 413, "4,096 bytes"),
        ("nothing", {}, 404, "no such page"),
    ],
)
def test_bad_requests_name_their_cause(server, path, body, status, cause):
    response = Player(server).request("POST", f"/api/v1/{path}", json=body)
    assert (response.status_code, set(response.json())) == (status, {"code", "message"})
    assert cause in response.json()["message"]


def test_tokens_are_stored_only_as_hashes(server):
    player = Player(server, "A name to look for")
    stored = b"".join(file.read_bytes() for file in server.folder.glob("site.db*"))
    assert b"A name to look for" in stored
    assert player.token.encode() not in stored


def test_names_stay_text(server):
    table = Player(server, "<script>alert(1)</script>").create()
    page = httpx.get(f"{server.url}/t/{table}").text
    assert "&lt;script&gt;alert(1)" in page
    assert "<script>alert" not in page


def test_the_cookie_is_http_only_and_lists_unfinished_games(server):
    with httpx.Client(base_url=server.url) as browser:
        response = browser.post("/play", data={"opponent": "friend"})
        assert "HttpOnly" in response.headers["set-cookie"]
        assert response.headers["location"] in browser.get("/").text
    assert response.headers["location"] not in httpx.get(server.url).text


def test_only_this_releases_assets_may_be_kept(server):
    with httpx.Client(base_url=server.url) as browser:
        address = re.search(r"/static/\w+/css/base.css", browser.get("/").text)[0]
        ours, other = browser.get(address), browser.get("/static/000000000000/css/base.css")
    assert "immutable" in ours.headers["cache-control"]
    assert (other.text, other.headers["cache-control"]) == (ours.text, "no-cache")
