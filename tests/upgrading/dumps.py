"""Puts a stored site into an empty database of either kind, in the format that it was left in."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg

FIXTURES = Path(__file__).parents[1] / "fixtures"


def load_site(name, url):
    """Returns what is known about the site."""
    script = (FIXTURES / f"{name}.sql").read_text(encoding="utf-8")
    file = url.removeprefix("sqlite:///") if url.startswith("sqlite") else None
    with closing(sqlite3.connect(file or ":memory:")) as database:
        database.executescript(script)
        if file:
            database.execute("PRAGMA journal_mode=WAL")
        else:
            _copy_to_postgresql(database, url)
    return json.loads((FIXTURES / f"{name}.json").read_text(encoding="utf-8"))


def _copy_to_postgresql(source, url):
    # These come first, since other relations refer to them.
    in_order = "WHERE sql IS NOT NULL ORDER BY name NOT IN ('players', 'tokens'), rowid"
    parts = source.execute(f"SELECT type, name, sql FROM sqlite_master {in_order}")
    with psycopg.connect(url) as target:
        for kind, name, definition in parts:
            target.execute(definition.replace(" DOUBLE", " DOUBLE PRECISION"))
            if kind == "table":
                with target.cursor().copy(f"COPY {name} FROM STDIN") as copy:
                    for row in source.execute(f"SELECT * FROM {name}"):
                        copy.write_row(row)
