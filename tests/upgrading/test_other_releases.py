"""A node that is left running while another release migrates its database."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import psycopg
import pytest
from sqlalchemy import NullPool, create_engine
from sqlalchemy.exc import DBAPIError
from websockets.exceptions import ConnectionClosed

from tests.client import plain_move, seated_friends
from tests.rigging import everything_in, sql
from tests.server import Server, wait_until
from tests.upgrading.dumps import load_site
from undercut.store.engine import open_engine, parse_url

# As format 1's release sends them. Each list is one transaction.
SAVES = {
    "sqlite": """
        UPDATE tables SET version = version + 1, state = column3, touched = column4
        FROM (VALUES ('{table}', {version}, 'lost', 1.0)) WHERE id = column1 AND version = column2
    """,
    "postgresql": """
        WITH written AS (
            UPDATE tables SET
                version = version + 1, state = given.state, touched = given.touched,
                status = coalesce(given.listing ->> 0, status),
                player0 = coalesce(given.listing ->> 1, player0),
                player1 = coalesce(given.listing ->> 2, player1)
            FROM unnest(
                ARRAY['{table}'], ARRAY[{version}], ARRAY['lost'], ARRAY[1.0]::float8[],
                ARRAY['null']::json[], ARRAY['[9, "lost"]']::json[]
            ) WITH ORDINALITY AS given (id, expected, state, touched, listing, deal, position)
            WHERE tables.id = given.id AND version = expected
            RETURNING given.id, given.deal, given.position
        ), logged AS (
            INSERT INTO deals (table_id, number, record)
            SELECT id, (deal ->> 0)::integer, deal ->> 1 FROM written WHERE deal::text <> 'null'
        )
        SELECT position - 1 FROM written
    """,
}
WRITES = {
    "open a table": [
        "INSERT INTO tables (id, version, status, player0, player1, touched, state)"
        " VALUES ('new', 0, 'waiting', '{player}', NULL, 1.0, 'lost')"
    ],
    "make a player": [
        "INSERT INTO players (id, name, created) VALUES ('new', 'Late', 1.0)",
        "INSERT INTO tokens (hash, player, expires) VALUES ('new', 'new', NULL)",
    ],
    "offer a link": [
        "DELETE FROM tokens WHERE tokens.player = '{player}' AND tokens.expires IS NOT NULL",
        "INSERT INTO tokens (hash, player, expires) VALUES ('new', '{player}', 1.0)",
    ],
    "accept a link": [
        "DELETE FROM tokens WHERE tokens.hash = 'new' AND tokens.expires > 1.0 RETURNING player"
    ],
    # The update alone would work, but it follows this look-up.
    "rename a player": [
        "SELECT players.id, players.name FROM players JOIN tokens ON tokens.player = players.id",
        "UPDATE players SET name = 'Late' WHERE players.id = '{player}'",
    ],
    "delete a player": [
        "DELETE FROM tokens WHERE tokens.player = 'unseated'",
        "DELETE FROM players WHERE players.id = 'unseated'",
    ],
    "keep a review": [
        "DELETE FROM reviews WHERE reviews.table_id = '{table}' AND reviews.number = 1",
        "INSERT INTO reviews (table_id, number, reviewer, loss0, loss1, review)"
        " VALUES ('{table}', 1, 'old', 0, 0, 'lost')",
    ],
    "beat": [
        "UPDATE nodes SET beat = 1.0, steady_since = 1.0 WHERE nodes.id = 'old'",
        "DELETE FROM nodes WHERE nodes.address = 'here' OR nodes.beat < 0",
        "INSERT INTO nodes (id, address, beat, steady_since) VALUES ('old', 'here', 1.0, 1.0)",
    ],
}


def test_format_1s_writes_work_before_the_migration_and_fail_after(database_url):
    known = load_site("database-1-varied", database_url)
    table, player = known["tables"]["mid-turn"], known["exports"]["north"]["player"]["id"]
    engine = create_engine(parse_url(database_url), poolclass=NullPool)
    writes = WRITES | {"save": [SAVES[engine.dialect.name]]}

    def works(statements):
        ((version,),) = sql(database_url, "SELECT version FROM tables WHERE id = :id", id=table)
        with engine.connect() as connection:
            try:
                for each in statements:
                    connection.exec_driver_sql(
                        each.format(table=table, player=player, version=version)
                    )
            except DBAPIError:
                return False
        return True

    assert [name for name, statements in writes.items() if not works(statements)] == []
    open_engine(database_url).dispose()
    assert [name for name, statements in writes.items() if works(statements)] == []


def test_the_migration_does_not_deadlock_with_an_old_nodes_deletion(postgres):
    load_site("database-1-varied", url := postgres.new_database())
    with ThreadPoolExecutor() as threads, psycopg.connect(url) as old:
        old.execute("DELETE FROM tokens WHERE player = 'unseated'")
        migration = threads.submit(open_engine, url)
        waiting = "SELECT 1 FROM pg_locks WHERE relation = 'tokens'::regclass AND NOT granted"
        wait_until(lambda: old.execute(waiting).fetchall())
        old.execute("DELETE FROM players WHERE id = 'unseated'")
    migration.result().dispose()


def test_a_node_whose_database_moves_on_stops_writing_and_says_so(database_url, tmp_path):
    with Server(tmp_path, database=database_url) as site:
        mover, _ = seated_friends(site)
        sql(database_url, "UPDATE alembic_version SET version_num = '99'")
        wait_until(lambda: httpx.get(f"{site.url}/healthz").status_code == 503)
        assert "The database has another format now" in site.output

        before = everything_in(database_url)
        move = {"id": "late", "step": mover.view["step"], "move": plain_move(mover.view)}
        with pytest.raises(ConnectionClosed, match="1013"):
            mover.answer(move)
        assert httpx.post(f"{site.url}/api/v1/players", json={"name": "Late"}).status_code == 503
    assert everything_in(database_url) == before
