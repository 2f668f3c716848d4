"""Format 1's odd and damaged rows."""

import json
import sqlite3
from contextlib import closing

import pytest
from structlog.testing import capture_logs

from tests.rigging import everything_in, sql
from tests.server import Server
from tests.upgrading.answers import exported, my_games, players_of
from tests.upgrading.dumps import load_site
from undercut.store.engine import open_engine
from undercut.table.codec import DamagedError, decode_table


def swap(old, new):
    def change(state):
        assert old in state
        return state.replace(old, new, 1)

    return change


RUINS = {
    "truncated": lambda state: state[:200],
    "empty": lambda _: "",
    "null": lambda _: "null",
    "a list": lambda _: "[]",
    "bottomless": lambda _: "[" * 100_000,
    "another's id": swap('{"id":"', '{"id":"x'),
    "a garbled field": swap('"name"', '"nane"'),
    "a name that is a list": swap('"North"', '["North"]'),
    "a NUL in a name": swap('"North"', r'"No\u0000rth"'),
    "a NUL in a player": swap('"player":"', r'"player":"\u0000'),
    "half a character": swap('"North"', r'"\ud800"'),
    "a date past 9999": swap('"created":', '"created":9999'),
    "a bonus past 64 bits": swap('"match_bonus":', '"match_bonus":' + "9" * 30),
    "a total past 32 bits": swap('"match_bonus":100', f'"match_bonus":{2**31 - 1}'),
    "a third seat's win": swap('"results":[', '"results":[["gin",2,2,30],'),
    "no such level": swap('"name":"North"', '"level":"wizard"'),
    "no such phrase": swap("Good game", "Good gale"),
}


def migrate(url):
    """Returns what was logged."""
    with capture_logs() as lines:
        open_engine(url).dispose()
    return sorted((line["event"], line["table"]) for line in lines)


def state_of(url, table):
    return sql(url, "SELECT state FROM tables WHERE id = :id", id=table)[0][0]


def add_copy(url, table, copy, change):
    statement = """
        INSERT INTO tables SELECT :copy, version, status, player0, player1, touched, :state
        FROM tables WHERE id = :id"""
    sql(
        url, statement, id=table, copy=copy, state=change(state_of(url, table).replace(table, copy))
    )


def test_damaged_states_affect_only_their_own_tables(database_url, tmp_path):
    known = load_site("database-1-varied", database_url)
    ruined = [f"ruin{number:04}" for number in range(len(RUINS))]
    for copy, ruin in zip(ruined, RUINS.values(), strict=True):
        add_copy(database_url, known["tables"]["shutout"], copy, ruin)

    assert migrate(database_url) == [("table_damaged", table) for table in ruined]
    for table in ruined:
        with pytest.raises(DamagedError):
            decode_table(state_of(database_url, table))
    with Server(tmp_path, database=database_url) as site:
        players = players_of(site, known)
        assert {name: my_games(player) for name, player in players.items()} == known["my_games"]
        north, owned_up = players["north"], {table: ["damaged", None, 0] for table in ruined}
        assert exported(north)["games"] == known["exports"]["north"]["games"] | owned_up
        assert north.request("GET", "/").status_code == 200
        assert north.request("POST", "/games/delete").status_code == 200
        assert "North" not in everything_in(database_url)
    assert "Traceback" not in site.output


@pytest.mark.parametrize(
    ("change", "event"),
    [
        ("state = CAST(x'7b22ff22' AS TEXT)", "table_damaged"),
        ("state = x'00ff'", "table_damaged"),
        ("id = CAST(x'ff' AS TEXT)", "table_damaged"),
        ("state = '', player0 = CAST(x'ff' AS TEXT), status = 7", "table_damaged"),
        ("touched = 'yesterday'", "table_redated"),
        ("touched = 9e999", "table_redated"),
        ("touched = 1e15", "table_redated"),
        ("touched = -1", "table_redated"),
        # The state has all that these say.
        ("version = 'one', status = x'ff', player0 = 5, player1 = CAST(x'ff' AS TEXT)", None),
        ("version = 9223372036854775807, state = CAST(state AS BLOB)", None),
    ],
)
def test_any_value_in_any_sqlite_column_leaves_the_rest_as_it_would_be(tmp_path, change, event):
    urls = sound, spoiled = [f"sqlite:///{tmp_path}/{name}.db" for name in ("sound", "spoiled")]
    for url in urls:
        table = load_site("database-1-varied", url)["tables"]["mid-turn"]
    with closing(sqlite3.connect(tmp_path / "spoiled.db")) as database, database:
        database.execute(f"UPDATE tables SET {change} WHERE id = ?", [table])

    assert migrate(sound) == []
    assert [logged for logged, _ in migrate(spoiled)] == ([event] if event else [])
    for query in ("SELECT * FROM site", "SELECT * FROM tallies"):
        assert sql(spoiled, query) == sql(sound, query)
    lost = set(sql(sound, "SELECT * FROM tables")) - set(sql(spoiled, "SELECT * FROM tables"))
    assert [row[0] for row in lost] == ([table] if event else [])
    if event == "table_redated":
        ((beat,),) = sql(spoiled, "SELECT beat FROM site")
        assert decode_table(state_of(spoiled, table)).expires_at == beat + 30 * 24 * 3600


@pytest.mark.parametrize("value", ["NaN", "Infinity", "1e300"])
def test_a_wild_time_in_postgresql_does_not_become_the_sites(postgres, value):
    table = load_site("database-1-varied", url := postgres.new_database())["tables"]["waiting"]
    ((last_up,),) = sql(url, "SELECT max(touched) FROM tables")
    sql(url, f"UPDATE nodes SET beat = '{value}'")
    sql(url, f"UPDATE tables SET touched = '{value}' WHERE id = :id", id=table)
    assert migrate(url) == [("table_redated", table[:8])]
    assert sql(url, "SELECT beat FROM site") == [(last_up,)]


def test_each_ending_gets_its_reason(tmp_path):
    tables = load_site("database-1-varied", url := f"sqlite:///{tmp_path}/site.db")["tables"]
    migrate(url)
    reasons = dict(sql(url, "SELECT table_id, reason FROM results"))
    expected = {
        "bonuses": "score",
        "resigned mid-deal": "resigned",
        "resigned at a showdown": "resigned",
        "left by the deleted": "resigned",
        "cancelled": "cancelled",
        "hosted by the deleted": "cancelled",
        "expired unstarted": "expired",
        "expired mid-deal": "expired",
        "mid-turn": None,
    }
    assert {label: reasons.get(tables[label]) for label in expected} == expected


def test_a_player_who_was_seated_while_being_deleted_resigns(database_url, tmp_path):
    known = load_site("database-1-varied", database_url)
    south = known["exports"]["south"]["player"]
    sql(database_url, "DELETE FROM players WHERE id = :id", id=south["id"])
    with Server(tmp_path, database=database_url) as site:
        north = players_of(site, known)["north"]
        for label in ("mid-turn", "showdown half left"):
            table = known["tables"][label]
            assert north.sit(table).view["resigned"] == 1
            assert north.request("GET", f"/page/tables/{table}/replay").status_code == 200
            deals = sql(database_url, "SELECT record FROM deals WHERE table_id = :id", id=table)
            on_the_table = json.loads(state_of(database_url, table))["game"]["deal"]
            assert [json.loads(record) for (record,) in deals] == [on_the_table]
        assert north.sit(known["tables"]["rematch waiting"]).view["phase"] == "over"
    assert south["name"] not in everything_in(database_url)


def test_a_site_of_several_batches_is_counted_once_and_reports_progress(database_url):
    known = load_site("database-1-varied", database_url)
    copies = """
        WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1100)
        INSERT INTO tables
        SELECT 'copy' || i, version, status, player0, player1, touched,
            replace(state, id, 'copy' || i)
        FROM n, tables WHERE id = :id"""
    sql(database_url, copies, id=known["tables"]["shutout"])
    total, told = 1100 + len(known["tables"]), []
    open_engine(database_url, lambda *progress: told.append(progress)).dispose()
    assert told == [(500, total), (1000, total), (total, total)]
    assert sql(database_url, "SELECT count(*) FROM tables") == [(total,)]
    north = known["exports"]["north"]["player"]["id"]
    counted = "SELECT won + lost FROM tallies WHERE player = :id AND rival = ''"
    games = 1100 + len(known["my_games"]["north"]["games"])
    assert sql(database_url, counted, id=north) == [(games,)]
