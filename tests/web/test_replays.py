"""The replay page's own routes."""

import json
import re

import httpx
import pytest
from msgspec.structs import replace

from tests.blunder import BLUNDER, HAND, MOVES, blundered_game
from tests.client import Player, has_result
from tests.rigging import everything_in, rewrite, sql
from tests.server import Server
from undercut.site.archive.retry import MOST_TRIED
from undercut.web.limits import RETRIES
from undercut.web.rendering import render

CHALLENGE = "Challenge a friend with these cards"


def retry(server, table, deal=1, move=BLUNDER, tried=(), record=None):
    source = "records" if record else f"tables/{table}"
    query = {"deal": deal, "move": move, "tried": list(tried)}
    url = f"{server.url}/page/{source}/retry"
    return httpx.post(url, params=query, content=record, timeout=90)


def test_a_blunder_is_tried_again_with_one_answer_however_often_it_is_sent(server):
    north, _ = blundered_game(server)
    start = retry(server, north.table).json()
    assert sorted(start["private"]["hand"]) == sorted([*HAND, "TC"])
    assert (start["grade"], start["moves"], start["result"]) == (None, [], None)
    assert start["private"]["log"] == ["0 draw", "0 discard QS", "1 draw TC"]

    gin = retry(server, north.table, tried=["knock 2D"]).json()
    assert (gin["result"]["kind"], gin["grade"]["best"]) == ("gin", "knock 2D")
    answers = [retry(server, north.table, tried=["discard TC"]).json() for _ in range(2)]
    assert answers[0] == answers[1]
    assert (len(answers[0]["moves"]), answers[0]["grade"]["verdict"]) == (3, "blunder")
    assert answers[0]["bot"] == {"name": "Dynamo", "level": "expert"}


def test_a_game_and_its_record_play_on_alike(server):
    seat = Player(server).sit_to_draw()
    seat.play("draw")
    move, tried = len(seat.view["log"]), seat.view["legal"][:1]
    seat.play(tried[0])
    seat.until(lambda view: view["legal"])
    seat.play("resign")
    record = seat.player.request("GET", f"/api/v1/tables/{seat.table}/record").content
    on_site, opened = (retry(server, seat.table, 1, move, tried, r).json() for r in (None, record))
    assert (on_site, on_site["bot"]["level"]) == (opened, "casual")
    assert on_site["private"]["log"] == seat.view["log"]


def test_the_deal_in_play_is_out_of_reach(server):
    north, south = blundered_game(server, resigns=False)
    assert "no finished deal" in retry(server, north.table).json()["message"]
    south.until(lambda view: view["legal"])
    south.play("draw")
    south.play("knock QD")
    for seat in (south, north):
        seat.until(has_result)
        seat.play("next")
    south.until(lambda view: view["deal"] == 2)
    assert retry(server, north.table).status_code == 200
    for deal in (2, 0, -1):
        assert "no finished deal" in retry(server, north.table, deal, 0).json()["message"]


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ({"move": len(MOVES)}, "no move with that number"),
        ({"move": "last"}, "'move'"),
        ({"tried": ["fold"]}, "A move is draw"),
        ({"tried": ["discard KD"]}, "don't hold that card"),
        ({"tried": ["draw"] * (MOST_TRIED + 1)}, f"at most {MOST_TRIED} items"),
        ({"record": b"hello"}, "Format"),
    ],
)
def test_a_bad_retry_is_told_its_cause(server, request_, cause):
    response = retry(server, blundered_game(server)[0].table, **request_)
    assert (response.status_code, cause in response.json()["message"]) == (422, True), response.text


def test_a_retry_stores_nothing_names_damage_and_has_a_limit(tmp_path):
    with Server(tmp_path, limits=True) as site:
        north, south = blundered_game(site, resigns=False)
        south.until(lambda view: view["legal"])
        south.play("draw")
        south.play("knock QD")

        def stored():
            return sql(site.database, "SELECT state FROM tables UNION SELECT record FROM deals")

        before = stored()
        assert retry(site, north.table, tried=["discard 7C"]).status_code == 200
        assert (stored(), "discard 7C" in everything_in(site.database)) == (before, False)
        sql(site.database, "UPDATE deals SET record = replace(record, 'discard QS', 'discard 2S')")
        assert retry(site, north.table).status_code == 410
        with httpx.Client() as client:
            url = f"{site.url}/page/tables/{north.table}/retry"
            assert any(client.post(url).status_code == 429 for _ in range(5 * RETRIES.burst))
    assert "Traceback" not in site.output


def test_reasons_are_worded_for_their_reader(server):
    north, _ = blundered_game(server)

    def reasons(query):
        lines = north.player.request("GET", f"/page/tables/{north.table}/review{query}").text
        return " ".join(decision["reason"] for decision in json.loads(lines)["decisions"])

    as_south, as_onlooker = reasons("?reader=1"), reasons("")
    assert "10♣" in as_south and "10♣" in as_onlooker
    assert not re.search(r"\byour?\b", as_onlooker, re.IGNORECASE)
    refused = north.player.request("GET", f"/page/tables/{north.table}/review?reader=2")
    assert refused.status_code == 422


def test_only_ones_own_finished_game_against_a_bot_offers_a_challenge(server):
    def page(player, table):
        return player.request("GET", f"/t/{table}/replay").text

    seat = Player(server).sit_to_draw()
    assert CHALLENGE not in page(seat.player, seat.table)
    seat.play("resign")
    seat.close()
    assert f'action="/t/{seat.table}/challenge"' in page(seat.player, seat.table)
    assert CHALLENGE not in page(Player(server, "Onlooker"), seat.table)
    north, _ = blundered_game(server)
    assert CHALLENGE not in page(north.player, north.table)

    for origin in ("rematch", "practice", "daily", "challenge"):
        rewrite(
            server, seat.table, lambda t, o=origin: replace(t, terms=replace(t.terms, origin=o))
        )
        text = page(seat.player, seat.table)
        assert (CHALLENGE in text) == (origin == "rematch")
        assert ("shows the cards" in text) == (origin in ("daily", "challenge"))


def test_a_source_without_a_table_has_its_words_and_no_sharing_or_retries():
    words = {"title": "A <b>title", "caption": "A <i>caption"}
    page = render("replay.html", source="/page/some", side=0, **words).body.decode()
    assert 'data-source="/page/some"' in page and 'data-side="0"' in page
    assert page.count("A &lt;b&gt;title") == page.count("A &lt;i&gt;caption") == 1
    assert "Share" not in page and "data-retries" not in page
