import sqlite3
import threading
from contextlib import closing

from tests.client import Player, is_over
from tests.server import Server, run_undercut
from undercut.records.reader import read_record


def test_a_live_backup_and_a_move_to_postgresql_keep_every_game(tmp_path, postgres):
    copy, target = tmp_path / "copy.db", postgres.new_database()
    with Server(tmp_path / "first") as site:
        player = Player(site)
        finished, unfinished = (player.sit_to_draw(length="deal") for _ in range(2))
        finished.play_until(is_over)
        unfinished.play("draw")
        record_path = f"/api/v1/tables/{finished.table}/record"
        record = player.request("GET", record_path).text

        busy, done = player.sit(player.create("bot", settings={"target": 500})), threading.Event()
        playing = threading.Thread(
            target=busy.play_until, args=[lambda v: done.is_set() or is_over(v)]
        )
        playing.start()
        assert run_undercut("backup", copy, "--database", site.database).returncode == 0
        done.set()
        playing.join()
        assert "already exists" in run_undercut("backup", copy, "--database", site.database).stderr
        nowhere = tmp_path / "missing/copy.db"
        assert "no folder" in run_undercut("backup", nowhere, "--database", site.database).stderr
        assert (
            "Stop it first" in run_undercut("transfer", target, "--database", site.database).stderr
        )

    with closing(sqlite3.connect(copy)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        (tables,) = database.execute("SELECT count(*) FROM tables").fetchone()
    moved = run_undercut("transfer", target, "--database", f"sqlite:///{copy}")
    assert f"{tables} tables" in moved.stdout, moved.stderr
    again = run_undercut("transfer", target, "--database", f"sqlite:///{copy}")
    assert "already holds a site" in again.stderr

    with Server(tmp_path / "second", database=target) as player.server:
        assert player.request("GET", record_path).text == record
        read_record(player.request("GET", f"/api/v1/tables/{busy.table}/record").content)
        resumed = player.sit(unfinished.table)
        assert resumed.view["hand"] == unfinished.view["hand"]
        resumed.play_until(is_over)


def test_copying_a_database_that_is_not_there_creates_nothing(tmp_path):
    failed = run_undercut(
        "backup", tmp_path / "copy.db", "--database", f"sqlite:///{tmp_path}/no.db"
    )
    assert "There is no database" in failed.stderr
    assert list(tmp_path.iterdir()) == []
