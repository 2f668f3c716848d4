import itertools
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.client import Player, is_over
from tests.server import Server, run_undercut
from undercut.store.copying import back_up, transfer
from undercut.store.engine import open_engine
from undercut.store.errors import StoreError
from undercut.store.restoring import restore

FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "database-1.sql"

CRASH = """
import os, sqlite3, sys
database = sqlite3.connect(sys.argv[1], isolation_level=None)
database.execute("UPDATE notes SET body = 'after'")
os._exit(0)
"""

# Python announces each change to a folder just before making it.
KILLED_RESTORE = """
import os, pathlib, signal, sys
from undercut.store.restoring import restore
left = int(sys.argv[3])
def count(event, arguments):
    global left
    if event in ("os.link", "os.rename", "os.remove") and (left := left - 1) < 0:
        os.kill(os.getpid(), signal.SIGKILL)
sys.addaudithook(count)
restore(pathlib.Path(sys.argv[1]), sys.argv[2], lambda *_: None)
"""


def quietly(*_):
    pass


def url_of(file):
    return f"sqlite:///{file}"


def run_sql(file, script):
    with closing(sqlite3.connect(file)) as database:
        database.executescript(script)


def note_in(file):
    with closing(sqlite3.connect(file)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return database.execute("SELECT body FROM notes").fetchone()[0]


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def overwrite(file, offset, data=b"\xff" * 200):
    with file.open("r+b") as opened:
        opened.seek(offset)
        opened.write(data)


@pytest.fixture
def backup(tmp_path):
    # Marks that mean something in a URI.
    return tmp_path / "back up?#%41.db"


@pytest.fixture
def crashed(tmp_path, backup):
    """The backup's note says "before". Only this database's -wal says "after"."""
    file = tmp_path / "site" / "site.db"
    open_engine(url_of(file)).dispose()
    run_sql(file, "CREATE TABLE notes (body text); INSERT INTO notes VALUES ('before')")
    back_up(url_of(file), backup, quietly)
    subprocess.run([sys.executable, "-c", CRASH, file], check=True)
    assert {each.name for each in file.parent.iterdir()} == {
        file.name + suffix for suffix in ("", "-wal", "-shm")
    }
    return file


def test_a_crashed_site_goes_back_to_its_backup_but_a_running_one_does_not(tmp_path, backup):
    with Server(tmp_path / "site") as site:
        player = Player(site)
        seat = player.sit_to_draw(length="deal")
        hand = seat.view["hand"]
        back_up(site.database, backup, quietly)
        seat.play_until(is_over)
        # Frozen, it writes no heartbeats.
        site.process.send_signal(signal.SIGSTOP)
        (refusal,) = run_undercut(
            "restore", backup, "--database", site.database
        ).stderr.splitlines()
        assert "Stop it first" in refusal
        site.kill()
        restored = run_undercut("restore", backup, "--database", site.database)
        assert "100%" in restored.stderr
        assert Path(restored.stdout.partition("kept as ")[2].strip()).is_file()
        site.start()
        resumed = player.sit(seat.table)
        assert (resumed.view["hand"], is_over(resumed.view)) == (hand, False)


@pytest.mark.parametrize("has_links", [True, False])
def test_what_is_replaced_is_kept_whole_and_can_be_put_back(
    crashed, backup, has_links, monkeypatch
):
    def unsupported(*_):
        raise PermissionError

    if not has_links:
        monkeypatch.setattr(Path, "hardlink_to", unsupported)
    backup.chmod(0o444)
    before = backup.read_bytes()
    kept = restore(backup, url_of(crashed), quietly)
    assert set(crashed.parent.iterdir()) == {crashed, kept}
    assert [file.stat().st_mode & 0o777 for file in (crashed, kept)] == [0o600, 0o600]
    assert (note_in(crashed), backup.read_bytes()) == ("before", before)
    again = restore(kept, url_of(crashed), quietly)
    assert [note_in(file) for file in (crashed, kept, again)] == ["after", "after", "before"]


@pytest.mark.parametrize(
    "ruin",
    [
        lambda file: overwrite(file, 0),
        lambda file: overwrite(file, 100),
        lambda file: os.truncate(file, 5000),
        lambda file: os.truncate(file, 0),
        Path.unlink,
    ],
    ids=["header", "schema", "cut short", "empty", "missing"],
)
def test_a_ruined_database_is_replaced_and_its_last_writes_are_kept(crashed, backup, ruin):
    ruin(crashed)
    kept = restore(backup, url_of(crashed), quietly)
    assert note_in(crashed) == "before"
    assert kept.exists()
    assert any(b"after" in file.read_bytes() for file in kept.parent.glob(f"{kept.name}*"))


def test_a_format_1_backup_is_restored_to_a_new_folder(tmp_path, backup):
    run_sql(backup, FORMAT_1.read_text() + "; PRAGMA journal_mode=WAL")
    before, file = contents(tmp_path), tmp_path / "new" / "site.db"
    assert restore(backup, url_of(file), quietly) is None
    assert contents(tmp_path) == {**before, file: file.read_bytes()}
    engine = open_engine(url_of(file))
    with engine.connect() as connection:
        assert connection.exec_driver_sql("SELECT count(*) FROM tables").scalar() > 0
    engine.dispose()


def test_a_link_to_the_database_and_its_owner_are_preserved(tmp_path, crashed, backup):
    link, owner = tmp_path / "link.db", os.geteuid() or 12345
    link.symlink_to(crashed)
    os.chown(crashed, owner, -1)
    restore(backup, url_of(link), quietly)
    assert (link.is_symlink(), crashed.stat().st_uid, note_in(crashed)) == (True, owner, "before")


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (Path.unlink, "There is no backup"),
        (lambda file: file.write_text("Dear diary, " * 50), "isn't an Undercut database"),
        (lambda file: file.write_text(""), "isn't an Undercut database"),
        (lambda file: run_sql(file, "DROP TABLE deals"), "isn't an Undercut database"),
        (lambda file: run_sql(file, "UPDATE alembic_version SET version_num = 99"), "is newer"),
        (lambda file: os.truncate(file, file.stat().st_size - 4096), "is damaged"),
        (lambda file: overwrite(file, file.stat().st_size - 4096), "is damaged"),
    ],
)
def test_a_bad_backup_changes_nothing(tmp_path, crashed, backup, spoil, complaint):
    spoil(backup)
    before = contents(tmp_path)
    with pytest.raises(StoreError, match=complaint):
        restore(backup, url_of(crashed), quietly)
    assert contents(tmp_path) == before


def test_the_wrong_target_is_refused(backup, crashed):
    with pytest.raises(StoreError, match="is the database itself"):
        restore(crashed, url_of(crashed), quietly)
    with pytest.raises(StoreError, match="use pg_restore"):
        restore(backup, "postgresql://undercut@127.0.0.1/site", quietly)


def test_an_idle_connection_counts_as_running_even_if_its_file_is_gone(crashed, backup, postgres):
    with closing(sqlite3.connect(crashed)) as idle:
        idle.execute("SELECT * FROM notes").fetchall()
        moved = run_undercut("transfer", postgres.new_database(), "--database", url_of(crashed))
        assert "Stop it first" in moved.stderr
        crashed.unlink()
        restored = run_undercut("restore", backup, "--database", url_of(crashed))
        assert "Stop it first" in restored.stderr


def test_a_site_is_transferred_straight_after_a_crash(tmp_path, postgres):
    with Server(tmp_path) as site:
        Player(site).create("bot")
    assert transfer(site.database, postgres.new_database(), quietly)["tables"] == 1


def test_a_format_1_source_is_left_as_it_was_by_a_backup_and_a_transfer(tmp_path, postgres):
    source, copy = tmp_path / "old" / "site.db", tmp_path / "copy.db"
    source.parent.mkdir()
    run_sql(source, FORMAT_1.read_text())
    before = contents(source.parent)
    back_up(url_of(source), copy, quietly)
    counts = [transfer(url_of(file), postgres.new_database(), quietly) for file in (source, copy)]
    assert counts[0] == counts[1]
    assert counts[0]["tables"] > 0
    assert contents(source.parent) == before


def test_a_kill_at_any_step_leaves_the_old_site_or_the_backup(tmp_path, crashed, backup):
    left = []
    for step in itertools.count():
        file = shutil.copytree(crashed.parent, tmp_path / str(step)) / crashed.name
        command = [sys.executable, "-c", KILLED_RESTORE, backup, url_of(file), str(step)]
        status = subprocess.run(command).returncode
        assert status in (0, -signal.SIGKILL)
        if status == 0:
            break
        left.append(note_in(file))
    assert set(left) == {"after", "before"}
