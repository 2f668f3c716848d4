"""What any release stored must open whole. The fixtures never change."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.client import Player, has_result, play_together
from tests.server import Server
from undercut.records.reader import read_record

FIXTURES = Path(__file__).with_name("fixtures")


@pytest.mark.parametrize(
    "dump", sorted(FIXTURES.glob("database-*.sql")), ids=lambda path: path.stem
)
def test_a_stored_site_opens_and_plays_on(dump, tmp_path):
    known = json.loads(dump.with_suffix(".json").read_text())
    record = dump.with_name(dump.name.replace("database", "record")).with_suffix(".txt")
    with closing(sqlite3.connect(tmp_path / "site.db")) as database, database:
        database.executescript(dump.read_text())
    with Server(tmp_path) as site:
        players = [Player(site), Player(site)]
        for player, token in zip(players, known["tokens"], strict=True):
            player.headers = {"Authorization": f"Bearer {token}"}
        stored = players[0].request("GET", f"/api/v1/tables/{known['finished']}/record")
        assert read_record(stored.content) == read_record(record.read_bytes())
        assert players[1].join(known["waiting"]).status_code == 200
        seats = [player.sit(known["playing"]) for player in players]
        assert {field: seats[0].view[field] for field in known["view"]} == known["view"]
        seats[0].until(lambda view: view["seats"][1]["connected"])
        play_together(seats, has_result)
