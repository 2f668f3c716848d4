import re

import httpx
import pytest

from tests.calendars import FIRST_DAY, dated_server, turn_to
from tests.client import Player, is_over, plain_move
from tests.rigging import everything_in, sql
from tests.server import wait_until
from undercut.records.reader import read_record
from undercut.review.grading import review_deal
from undercut.rules.shuffle import commitment_to


def enter(player):
    answer = player.request("POST", "/api/v1/daily")
    assert answer.status_code == 200, answer.text
    return answer.json()


def standing(player):
    return player.request("GET", "/api/v1/daily").json()


def graded(player):
    return wait_until(lambda: (found := standing(player))["rank"] and found, 120)


def record_of(player, table):
    return read_record(player.request("GET", f"/api/v1/tables/{table}/record").content)


def never_knock(view):
    return view["legal"][0]


def test_a_day_from_its_seals_to_its_ranks_through_a_kill(database_url, tmp_path):
    with dated_server(tmp_path, database=database_url) as site:
        players = careful, twin, careless = [Player(site, name) for name in ("Ash", "Bay", "Cob")]
        before = standing(careful)
        seals = before.pop("commitments")
        assert before == {
            "date": FIRST_DAY,
            "players": 0,
            "given_up": None,
            "rank": None,
            "streak": 0,
        }
        tables = [enter(player) for player in players]
        assert enter(careful) == tables[0]
        assert tables[0]["url"].endswith(f"/t/{tables[0]['id']}")
        ids = [table["id"] for table in tables]

        careful.sit(ids[0]).play_until(is_over)
        twin.sit(ids[1], query=f"?commitment={seals[0]}&entropy=abc").play_until(is_over)
        careless.sit(ids[2]).play_until(is_over, never_knock)
        site.kill()
        site.start()

        games = [record_of(careful, table) for table in ids]
        assert games[0].deals == games[1].deals
        assert len({tuple((d.deck, d.dealer) for d in game.deals) for game in games}) == 1
        assert [commitment_to(deal.secret) for deal in games[0].deals] == seals
        assert games[0].levels == ("", "expert")

        for player in players:
            graded(player)
        places = [standing(player) for player in players]
        keys = []
        for game, place in zip(games, places, strict=True):
            deals = list(game.replayed())
            reviews = [review_deal(game.rules, d.number, d.record, d.before.scores) for d in deals]
            given_up = sum(review.given_up[0] for review in reviews)
            assert place["given_up"] == pytest.approx(given_up, abs=0.06)
            keys.append((place["given_up"], deals[-1].after.scores[1] - deals[-1].after.scores[0]))
        assert [place["rank"] for place in places] == [1 + sorted(keys).index(key) for key in keys]
        assert {(place["players"], place["streak"]) for place in places} == {(3, 1)}
        assert enter(careful)["id"] == ids[0]

        exported = careful.request("GET", "/games/export").json()["daily"]
        assert exported == [{"date": FIRST_DAY, "game": ids[0], "given_up": places[0]["given_up"]}]
        ((gone,),) = sql(database_url, "SELECT id FROM players WHERE name = 'Cob'")
        careless.request("POST", "/games/delete")
        assert gone not in everything_in(database_url)
        assert standing(careful)["players"] == 2


def test_a_game_that_runs_past_midnight_counts_for_its_own_day(tmp_path):
    with dated_server(tmp_path) as site:
        player = Player(site)
        first = enter(player)
        seat = player.sit(first["id"])
        turn_to(site.machine, "2031-03-15", "00:01")
        # Until it is over, neither practice nor the expert shows its cards.
        expert = f"/page/daily/{FIRST_DAY}/expert/replay"
        assert player.request("GET", expert).status_code == 403
        assert (
            player.request("POST", f"/daily/{FIRST_DAY}").headers["location"].endswith(seat.table)
        )
        seat.play_until(is_over)
        assert player.request("GET", expert).status_code == 200
        today = standing(player)
        assert (today["date"], today["players"], today["streak"]) == ("2031-03-15", 0, 1)
        second = enter(player)
        assert second["id"] != first["id"]
        player.sit(second["id"]).play_until(is_over)
        assert standing(player)["streak"] == 2
        turn_to(site.machine, "2031-03-17")
        assert standing(player)["streak"] == 0


def test_nothing_helps_a_player_before_their_try_is_over(tmp_path):
    with dated_server(tmp_path) as site:
        player, expert = Player(site), f"/page/daily/{FIRST_DAY}/expert/replay"
        assert player.request("GET", expert).status_code == 403
        seat = player.sit(table := enter(player)["id"])
        seat.until(lambda view: view["legal"])
        for method, path in (("POST", f"/page/tables/{table}/hint"), ("GET", expert)):
            assert player.request(method, path).status_code == 403
        page = player.request("GET", f"/t/{table}").text + player.request("GET", "/daily").text
        ((setup,),) = sql(site.database, "SELECT setup FROM contests")
        secrets = re.findall("[0-9a-f]{64}", setup)
        assert len(secrets) == 3
        assert not any(secret in page + str(seat.frames) for secret in secrets[1:])
        seat.play_until(is_over)
        # A challenge would show a friend today's cards.
        sent_to = player.request("POST", f"/t/{table}/challenge").headers["location"]
        assert sent_to == "/daily#share"

        shown = player.request("GET", expert).json()
        own = player.request("GET", f"/page/tables/{table}/replay").json()
        dealt = [[deal["positions"][0] for deal in game["deals"]] for game in (shown, own)]
        assert dealt[0] == dealt[1]


@pytest.mark.parametrize("day", ["tomorrow", "2031-02-30", "9999-12-31", "0001-01-01", "%00"])
def test_a_day_that_there_never_was_is_not_found_and_makes_no_player(server, day):
    for method in ("GET", "POST"):
        answer = httpx.request(method, f"{server.url}/daily/{day}")
        assert (answer.status_code, answer.cookies.get("undercut")) == (404, None)


def test_entering_counts_as_a_new_table_and_a_refusal_makes_no_player(tmp_path):
    with dated_server(tmp_path, limits=True) as site:
        player = Player(site)
        while player.request("POST", "/api/v1/tables", json={"opponent": "bot"}).is_success:
            pass
        # The allowance refills, so one more may get through.
        while (answer := player.request("POST", "/api/v1/daily")).is_success:
            player.request("POST", f"/api/v1/tables/{answer.json()['id']}/cancel")
        assert "new tables" in answer.json()["message"]
        assert httpx.post(f"{site.url}/daily/{FIRST_DAY}").status_code == 409
        assert sql(site.database, "SELECT count(*) FROM players") == [(1,)]


def test_a_damaged_day_or_challenge_says_so_and_harms_nothing_else(tmp_path):
    with dated_server(tmp_path) as site:
        player = Player(site)
        seat = player.sit_to_draw()
        seat.play("resign")
        challenge = player.request("POST", f"/t/{seat.table}/challenge").headers["location"]
        player.sit(enter(player)["id"]).play_until(is_over)
        sql(site.database, "UPDATE contests SET expert = '{'")
        assert player.request("POST", f"/page/daily/{FIRST_DAY}/grades").status_code == 200
        assert "Dynamo in your seat" in player.request("GET", "/daily").text
        sql(site.database, "UPDATE contests SET setup = '{'")
        statuses = {"/daily": 410, "/api/v1/daily": 410, challenge: 410, "/games": 200, "/": 200}
        assert {path: player.request("GET", path).status_code for path in statuses} == statuses


def test_the_routes_need_a_player(server):
    for method in ("GET", "POST"):
        assert httpx.request(method, f"{server.url}/api/v1/daily").json()["code"] == "unauthorized"


def test_a_table_can_be_given_a_number_of_deals(server):
    player = Player(server)
    view = player.sit(player.create("bot", settings={"deals": 2})).play_until(is_over, plain_move)
    assert (view["deal"], view["ending"], view["target"]) == (2, "score", None)
