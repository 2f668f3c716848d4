"""One bad row, and what is logged about it."""

import json
import re
import sys

import pytest
from websockets.exceptions import InvalidStatus

from tests.client import Player, is_over
from tests.rigging import sql
from tests.server import Server, wait_until

# The real command, with a bug that puts a whole table into its error's message.
WITH_A_BUG = """
from undercut.cli.main import main
from undercut.table import codec, playing

def take_hint(table, seat):
    raise KeyError(codec.encode(table))

playing.take_hint = take_hint
main()
"""


def resigned_game(player):
    seat = player.sit_to_draw()
    seat.play("resign")
    seat.close()
    return seat.table


def test_damaged_rows_cost_their_owner_only_those_games(tmp_path, database_url):
    with Server(tmp_path, database=database_url) as site:
        player = Player(site)
        sound, over, bad_deal = (resigned_game(player) for _ in range(3))
        waiting, unharmed = player.create(), player.create()
        for table in (over, waiting):
            sql(
                database_url,
                "UPDATE tables SET state = substr(state, 1, 80) WHERE id = :t",
                t=table,
            )
        sql(database_url, "UPDATE deals SET record = '{' WHERE table_id = :t", t=bad_deal)

        home = player.request("GET", "/").text
        assert (unharmed in home, waiting in home) == (True, False)
        assert sound in player.request("GET", "/games").text
        wait_until(lambda: len(sql(database_url, "SELECT * FROM graded_games")) == 3, 60)
        assert "more deals" in player.request("GET", "/page/me/progress").text
        exported = player.request("GET", "/games/export").json()["games"]
        assert {game["id"] for game in exported if game["status"] == "damaged"} == {
            over,
            bad_deal,
            waiting,
        }
        for path in (f"/t/{waiting}", f"/t/{over}/replay", f"/api/v1/tables/{bad_deal}/record"):
            response = player.request("GET", path)
            assert (response.status_code, "is damaged" in response.text) == (410, True)
        with pytest.raises(InvalidStatus, match="410"):
            player.sit(waiting)
        assert "are gone" in player.request("POST", "/games/delete").text
    for table in (over, bad_deal, waiting):
        assert re.search(rf'"table": "{table[:8]}".*table_damaged', site.output)
    assert "Traceback" not in site.output


def test_logs_are_json_and_even_errors_hold_no_token_card_name_or_link(tmp_path):
    with Server(tmp_path, command=(sys.executable, "-c", WITH_A_BUG)) as site:
        player = Player(site, "Quite Private")
        played, buggy, rejected = (player.sit_to_draw(length="deal") for _ in range(3))
        played.answer({"id": "x", "step": 1, "move": "discard 7H"})
        played.play_until(is_over)
        assert player.request("POST", f"/page/tables/{buggy.table}/hint").status_code == 500
        sql(site.database, "INSERT INTO deals VALUES (:t, 1, '')", t=rejected.table)
        refusal = rejected.answer({"id": "y", "step": rejected.view["step"], "move": "resign"})
        assert refusal["code"] == "damaged"
        assert "undercut_move_seconds_count 0.0" not in player.request("GET", "/metrics").text
        site.process.terminate()
        site.process.wait(30)
    lines = [json.loads(line) for line in site.output.splitlines()[3:]]
    events = [line["event"].strip() for line in lines if line["event"] != "store_slow"]
    assert events == [
        "node_started",
        "Exception in ASGI application",
        "save_rejected",
        "node_stopped",
    ]
    assert re.search(r"in take_hint.*KeyError", site.output)
    secrets = "|".join([player.token, "Private", *(s.table for s in (played, buggy, rejected))])
    assert not re.search(rf"{secrets}|\b[2-9TJQKA][CDHS]\b", site.output)
