"""Backups, restores and transfers, from each format."""

import sqlite3
from contextlib import closing

import pytest
from structlog.testing import capture_logs

from tests.rigging import sql
from tests.upgrading.dumps import load_site
from undercut.store.copying import back_up, transfer
from undercut.store.engine import open_engine
from undercut.store.restoring import restore
from undercut.store.schema import metadata
from undercut.store.site import keep_time, read_site

each_format = pytest.mark.parametrize(
    "name", ["database-1-varied", "database-2", "database-3", "database-4", "database-5"]
)


def quietly(*_):
    pass


def start(url):
    """The site's time and era, as a node finds them."""
    engine = open_engine(url)
    with engine.begin() as connection:
        keep_time(connection)
        found = read_site(connection)
    engine.dispose()
    return found


def rows_in(url):
    kept = metadata.tables.keys() - {"site", "nodes"}
    return {name: set(sql(url, f"SELECT * FROM {name}")) for name in kept}


def stored_site(name, folder):
    load_site(name, url := f"sqlite:///{folder}/site.db")
    if name != "database-1-varied":
        # Only a site that has run knows where it lives.
        start(url)
    return url


@each_format
def test_a_transfer_keeps_every_row_the_time_and_the_era(name, tmp_path, postgres):
    source, target = stored_site(name, tmp_path), postgres.new_database()
    ((last_beat,),) = sql(source, "SELECT max(beat) FROM nodes")
    transfer(source, target, quietly)
    moved = start(target)
    assert moved == start(source)
    assert last_beat <= moved.beat < last_beat + 10
    assert not moved.was_restored
    assert rows_in(target) == rows_in(source)


@each_format
@pytest.mark.parametrize("way", ["restored", "served", "transferred"])
def test_a_backup_keeps_the_time_and_starts_one_new_era(name, way, tmp_path, postgres):
    source, backup = stored_site(name, tmp_path), tmp_path / "backup.db"
    back_up(source, backup, quietly)
    original, rows, url = start(source), rows_in(source), f"sqlite:///{backup}"
    if way == "restored":
        restore(backup, url := source, quietly)
    elif way == "transferred":
        transfer(f"sqlite:///{backup}", url := postgres.new_database(), quietly)
    copy = start(url)
    assert (copy.beat, copy.was_restored, rows_in(url)) == (original.beat, True, rows)
    assert copy.era > original.era
    assert start(url) == copy._replace(was_restored=False)


def test_damaged_values_are_named_and_do_not_stop_a_transfer(tmp_path, postgres):
    source, target = stored_site("database-2", tmp_path), postgres.new_database()
    before = rows_in(source)
    damage = {
        "tables": "state = CAST(x'7bff00' AS TEXT), version = 'one', due = 'soon'",
        "deals": "record = x'00'",
        "results": "score0 = 1 << 40",
    }
    with closing(sqlite3.connect(tmp_path / "site.db")) as database, database:
        for relation, change in damage.items():
            database.execute(f"UPDATE {relation} SET {change} WHERE rowid = 1")
    with capture_logs() as lines:
        transfer(source, target, quietly)
    assert sorted(line["relation"] for line in lines) == sorted(damage)
    changed = {name: len(rows - before[name]) for name, rows in rows_in(target).items()}
    assert changed == {name: int(name in damage) for name in before}
