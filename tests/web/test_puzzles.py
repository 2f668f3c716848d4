import html
import json
import re

import httpx
import pytest

from tests.rigging import sql
from tests.server import Server
from undercut.site.puzzles.starter import starter_puzzles
from undercut.web import limits

AS_BROWSER = {"Accept": "application/json, text/html"}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("puzzles")) as running:
        yield running


@pytest.fixture
def guest(site):
    with httpx.Client(base_url=site.url, headers=AS_BROWSER, follow_redirects=True) as client:
        yield client


def players_at(site):
    return sql(site.database, "SELECT count(*) FROM players")[0][0]


def shown_to(client):
    return json.loads(
        html.unescape(re.search('data-puzzle="(.*?)"', client.get("/puzzles").text)[1])
    )


def answer(client, view, move, **changes):
    given = {"puzzle": view["id"], "meeting": view["meeting"], "move": move} | changes
    return client.post("/page/puzzles/answer", json=given)


def test_looking_makes_no_player_and_gives_nothing_away(site, guest):
    before, view = players_at(site), shown_to(guest)
    assert guest.get("/page/puzzles/next").json()["mine"]["legal"]
    assert guest.head("/puzzles").status_code == 200
    assert (players_at(site), dict(guest.cookies)) == (before, {})
    puzzle = starter_puzzles()[view["id"]]
    assert view["mine"]["legal"] == [move.text for move in puzzle.situation.view().legal]
    assert not re.search('"(best|loss|options|trap|cause|theme|shelf)"', json.dumps(view))
    assert f"{1 - view['mine']['seat']} draw " not in json.dumps(view)


def test_a_first_answer_makes_one_player_and_counts_once_through_a_kill(site, guest):
    before, view = players_at(site), shown_to(guest)
    puzzle = starter_puzzles()[view["id"]]
    first = answer(guest, view, puzzle.best).json()
    assert first["is_right"] and first["decision"]["reason"]
    following = shown_to(guest)
    assert following["id"] != view["id"]
    site.kill()
    site.start()
    assert answer(guest, view, puzzle.trap).json() == first
    assert shown_to(guest) == following
    assert (following["progress"]["solved"], players_at(site)) == (1, before + 1)


def test_a_browser_that_keeps_no_cookies_is_answered_but_not_made_a_player(site, guest):
    before, view = players_at(site), shown_to(guest)
    guest.cookies.jar.set_cookie = lambda _: None
    marked = answer(guest, view, view["mine"]["legal"][0]).json()
    assert marked["decision"]["reason"] and marked["progress"] is None
    assert players_at(site) == before
    seen = {guest.get("/page/puzzles/next", params={"after": n}).json()["id"] for n in range(9)}
    assert len(seen) > 1


@pytest.mark.parametrize(
    ("changes", "status", "cause"),
    [
        ({"move": "pass"}, 409, "isn't legal"),
        ({"move": "fold"}, 422, "A move is"),
        ({"puzzle": "0123456789ab"}, 404, "no longer here"),
        ({"puzzle": "a\0b"}, 422, "'puzzle'"),
        ({"meeting": -1}, 422, "'meeting'"),
    ],
)
def test_a_bad_answer_is_refused_and_makes_no_player(site, guest, changes, status, cause):
    before, view = players_at(site), shown_to(guest)
    refused = answer(guest, view, **{"move": view["mine"]["legal"][0]} | changes)
    assert (refused.status_code, players_at(site)) == (status, before)
    assert cause in refused.json()["message"]


def test_an_unknown_theme_is_refused_with_the_known_ones(guest):
    assert "'knock'" in guest.get("/page/puzzles/next?theme=bridge").json()["message"]


def test_the_rate_is_limited(tmp_path):
    with Server(tmp_path, limits=True) as site, httpx.Client(base_url=site.url) as client:
        asked = [client.get("/page/puzzles/next") for _ in range(3 * limits.PUZZLES.burst)]
    assert {each.status_code for each in asked[: limits.PUZZLES.burst]} == {200}
    assert any("Too many puzzles" in each.text for each in asked)
