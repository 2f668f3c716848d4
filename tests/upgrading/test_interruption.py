"""A migration is all or nothing."""

import signal
import subprocess
import sys

from sqlalchemy import NullPool, create_engine, inspect

from tests.rigging import sql
from tests.upgrading.dumps import load_site
from undercut.store.engine import open_engine, parse_url

# Dies after the statement that begins with the given words.
KILLED = """
import os, signal, sys
from sqlalchemy import Engine, event
from undercut.store.engine import open_engine

@event.listens_for(Engine, "after_cursor_execute")
def die(connection, cursor, statement, *_):
    if statement.strip().startswith(sys.argv[2]):
        os.kill(os.getpid(), signal.SIGKILL)

@event.listens_for(Engine, "begin")
def spill(connection):
    # As a large site's would, the changes reach the disk before the commit.
    if connection.dialect.name == "sqlite":
        connection.connection.execute("PRAGMA cache_size=1")

open_engine(sys.argv[1])
"""


def contents(url):
    found = inspect(create_engine(parse_url(url), poolclass=NullPool))
    return {
        name: (set(sql(url, f"SELECT * FROM {name}")), found.get_indexes(name))
        for name in found.get_table_names()
    }


def test_a_kill_leaves_format_1_whole_and_the_next_start_finishes(database_url):
    known = load_site("database-1-varied", database_url)
    before = contents(database_url)
    for moment in ("INSERT INTO results", "UPDATE alembic_version"):
        killed = subprocess.run([sys.executable, "-c", KILLED, database_url, moment])
        assert killed.returncode == -signal.SIGKILL
        assert contents(database_url) == before

    told = []
    open_engine(database_url, lambda *progress: told.append(progress)).dispose()
    assert told == [(len(known["tables"]),) * 2]
    assert sql(database_url, "SELECT version_num FROM alembic_version") == [("5",)]
    counted = sql(database_url, "SELECT sum(won + lost) FROM tallies WHERE rival = ''")
    assert counted == [(sum(len(page["games"]) for page in known["my_games"].values()),)]
