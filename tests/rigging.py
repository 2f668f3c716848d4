"""Changes a stored table while nobody is at it, so that a test can start from chosen cards."""

import sqlite3
from contextlib import closing

from msgspec.structs import replace
from sqlalchemy import NullPool, create_engine, text

from tests.positions import deck_with
from undercut.records.game import DealRecord
from undercut.store.engine import parse_url
from undercut.store.schema import metadata
from undercut.table.codec import decode_table, encode
from undercut.table.game import Game

ONE_FROM_GIN = {"first": "AS 2S 3S 4H 4D 4C 7C 8C 9C 2D", "stock": "TC", "upcard": "KH"}
FAR_FROM_MELDS = "AH 3D 5S 6C 6H 8D 9S JC QH KD"


def with_cards(table, **cards):
    """The first deal, with seat 0 to move."""
    record = DealRecord(1, "secret", ("", ""), " ".join(map(str, deck_with(**cards))))
    match = table.game.match._replace(dealer=1)
    return replace(table, game=Game(match, record, record.start(match.rules)), step=table.step + 1)


def rewrite(server, table_id, change):
    with closing(sqlite3.connect(server.folder / "site.db", timeout=10)) as database, database:
        database.execute("BEGIN IMMEDIATE")
        (state,) = database.execute("SELECT state FROM tables WHERE id = ?", [table_id]).fetchone()
        table = change(decode_table(state))
        database.execute(
            "UPDATE tables SET state = ?, status = ?, version = version + 1 WHERE id = ?",
            [encode(table), table.status, table_id],
        )


def sql(url, statement, **values):
    """Runs one statement on a site's database, of either kind, behind its servers' backs."""
    engine = create_engine(parse_url(url), poolclass=NullPool)
    with engine.begin() as connection:
        found = connection.execute(text(statement), values)
        return [tuple(row) for row in found] if found.returns_rows else None


def everything_in(url):
    return str([sql(url, f"SELECT * FROM {relation}") for relation in metadata.tables])
