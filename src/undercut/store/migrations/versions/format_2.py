"""Database format 2: endings, results, tallies, follow-ups, due times and the site's own time.

A node of format 1 that is left running can neither write nor know a token afterwards:
`tables.touched`, `tokens.player` and `reviews.loss0` are gone, and `nodes.written` is required.
"""

import time
from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import Any

import structlog
from alembic import context, op
from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Double,
    ForeignKey,
    Integer,
    Row,
    Text,
    bindparam,
    text,
)
from sqlalchemy import Table as Relation
from sqlalchemy.exc import OperationalError

from undercut.store.migrations.format_2_rows import Converted, Fields, OldTable, convert, read_row
from undercut.store.migrations.salvage import reading_any_text

revision = "2"
down_revision = "1"

_ROWS_A_TRIP = 500
_CLOCKS_DIFFER_BY = 24 * 3600
# A timeout, and a deadlock.
_LOCK_NOT_TAKEN = ("55P03", "40P01")
_COUNTS = ("won", "lost", "deals", "gins", "knocks", "undercuts")
_ADD_TALLY = text(
    "INSERT INTO tallies VALUES (:player, :rival, :last_table, :last_ended, "
    + ", ".join(f":{name}" for name in _COUNTS)
    + ") ON CONFLICT (player, rival) DO UPDATE SET "
    + ", ".join(f"{name} = tallies.{name} + excluded.{name}" for name in _COUNTS)
    + "".join(
        f", {name} = CASE WHEN excluded.last_ended > tallies.last_ended"
        f" THEN excluded.{name} ELSE tallies.{name} END"
        for name in ("last_table", "last_ended")
    )
)
_ADD_DEAL = text("INSERT INTO deals VALUES (:table_id, :number, :record) ON CONFLICT DO NOTHING")
_EXISTING = text("SELECT id FROM players WHERE id IN :ids").bindparams(
    bindparam("ids", expanding=True)
)

log = structlog.get_logger()


def upgrade() -> None:
    connection = op.get_bind()
    if connection.dialect.name == "postgresql":
        _lock_out_old_nodes(connection)
    _rename_columns()
    last_up = _last_up(connection)
    _start_the_sites_time(connection, last_up)
    op.rename_table("tables", "old_tables")
    for index in ("status", "player0", "player1"):
        op.drop_index(f"ix_tables_{index}")
    if connection.dialect.name == "postgresql":
        op.execute("ALTER INDEX tables_pkey RENAME TO old_tables_pkey")
    tables, results = _create_tables(), _create_results()
    _create_tallies()
    _create_follow_ups()
    with reading_any_text(connection):
        for batch in _converted(connection, last_up):
            for statement, rows in (
                (tables.insert(), [each.table for each in batch]),
                (results.insert(), [row for each in batch for row in each.results]),
                (_ADD_TALLY, _summed([row for each in batch for row in each.tallies])),
                (_ADD_DEAL, [row for each in batch for row in each.deals]),
            ):
                if rows:
                    connection.execute(statement, rows)
    op.drop_table("old_tables")
    op.create_index("ix_tables_due", "tables", ["due"])
    for seat in ("player0", "player1"):
        op.create_index(f"ix_tables_{seat}", "tables", [seat, "status"])
        op.create_index(f"ix_results_{seat}", "results", [seat, "ended", "table_id"])
    op.create_index("ix_tallies_last_ended", "tallies", ["player", "last_ended"])
    if connection.dialect.name == "postgresql":
        # Or the first requests would be planned as if these were empty.
        op.execute("ANALYZE tables, results, tallies")


def _lock_out_old_nodes(connection: Connection) -> None:
    """Their writes must land before the copy or not at all."""
    # They take these locks in either order, so we let go before a deadlock can be declared.
    connection.exec_driver_sql("SET LOCAL lock_timeout = '200ms'")
    while True:
        try:
            with connection.begin_nested():
                connection.exec_driver_sql("LOCK TABLE tables, players, tokens, reviews, nodes")
            break
        except OperationalError as error:
            if getattr(error.orig, "sqlstate", None) not in _LOCK_NOT_TAKEN:
                raise
        log.warning("migration_waiting", cause="Something else is using the database.")
        time.sleep(1)
    connection.exec_driver_sql("SET LOCAL lock_timeout = 0")


def _rename_columns() -> None:
    op.drop_index("ix_tokens_player")
    op.execute("ALTER TABLE tokens RENAME COLUMN player TO owner")
    op.create_index("ix_tokens_owner", "tokens", ["owner"])
    for seat in (0, 1):
        op.execute(f"ALTER TABLE reviews RENAME COLUMN loss{seat} TO given_up{seat}")


def _converted(connection: Connection, last_up: float) -> Iterator[list[Converted]]:
    """A batch at a time, so that memory stays flat however large the site is."""
    progress = context.config.attributes["progress"]
    total, done = connection.scalar(text("SELECT count(*) FROM old_tables")), 0
    for rows in _old_rows(connection):
        old = [read_row(row) for row in rows]
        existing = _players_among(connection, old)
        batch = [convert(each, existing, last_up) for each in old]
        for each in batch:
            if each.problem:
                log.error(each.problem, table=each.table["id"][:8])
        yield batch
        done += len(rows)
        if progress:
            progress(done, total)


def _old_rows(connection: Connection) -> Iterator[Sequence[Row[*tuple[Any, ...]]]]:
    if connection.dialect.name == "postgresql":
        every_row = text("SELECT * FROM old_tables").execution_options(yield_per=_ROWS_A_TRIP)
        with connection.execute(every_row) as found:
            yield from found.partitions(_ROWS_A_TRIP)
        return
    first = text(f"SELECT rowid, * FROM old_tables ORDER BY rowid LIMIT {_ROWS_A_TRIP}")
    while rows := connection.execute(first).all():
        # The new rows then take these pages, and the file hardly grows.
        connection.exec_driver_sql("DELETE FROM old_tables WHERE rowid <= ?", (rows[-1].rowid,))
        yield rows


def _summed(tallies: Sequence[Fields]) -> list[Fields]:
    """In PostgreSQL, each change to a row slows the next in the same transaction."""
    sums: dict[tuple[str, str], Fields] = {}
    for tally in sorted(tallies, key=itemgetter("last_ended")):
        earlier = sums.get(key := (tally["player"], tally["rival"]), {})
        sums[key] = tally | {name: tally[name] + earlier.get(name, 0) for name in _COUNTS}
    return list(sums.values())


def _players_among(connection: Connection, tables: Sequence[OldTable]) -> set[str]:
    seated = {player for table in tables for player in table.players if player}
    return set(connection.scalars(_EXISTING, {"ids": [*seated]}))


def _last_up(connection: Connection) -> float:
    """A time far ahead is damage. Believing it would expire every open game."""
    now = time.time()
    signs = (
        connection.scalar(
            text(f"SELECT max({column}) FROM {relation} WHERE {column} BETWEEN 1 AND :latest"),
            {"latest": now + _CLOCKS_DIFFER_BY},
        )
        for relation, column in (("tables", "touched"), ("nodes", "beat"))
    )
    return max(filter(None, signs), default=now)


def _start_the_sites_time(connection: Connection, last_up: float) -> None:
    """From when the site was last known to be up, so that time on a shelf expires nothing."""
    site = op.create_table(
        "site",
        Column("id", Integer, primary_key=True, autoincrement=False),
        Column("beat", Double, nullable=False),
        Column("era", BigInteger, nullable=False),
        Column("home", Text),
    )
    # Backups and restores leave this mark.
    is_copy = connection.dialect.name == "sqlite" and connection.scalar(text("PRAGMA user_version"))
    home = "elsewhere" if is_copy else None
    connection.execute(site.insert(), {"id": 1, "beat": last_up, "era": 0, "home": home})
    op.drop_table("nodes")
    op.create_table(
        "nodes",
        Column("id", Text, primary_key=True),
        Column("address", Text, nullable=False),
        *[Column(name, Double, nullable=False) for name in ("beat", "steady_since", "written")],
    )


def _create_tables() -> Relation:
    return op.create_table(
        "tables",
        Column("id", Text, primary_key=True),
        Column("version", BigInteger, nullable=False),
        Column("status", Text, nullable=False),
        *[
            Column(seat, Text, ForeignKey("players.id", name=f"fk_tables_{seat}"))
            for seat in ("player0", "player1")
        ],
        Column("due", Double),
        Column("state", Text, nullable=False),
    )


def _create_results() -> Relation:
    return op.create_table(
        "results",
        Column("table_id", Text, primary_key=True),
        Column("ended", Double, nullable=False),
        Column("reason", Text, nullable=False),
        Column("winner", Integer),
        *[Column(f"player{seat}", Text) for seat in (0, 1)],
        *[Column(f"name{seat}", Text, nullable=False) for seat in (0, 1)],
        *[Column(f"level{seat}", Text) for seat in (0, 1)],
        *[Column(f"score{seat}", Integer, nullable=False) for seat in (0, 1)],
    )


def _create_tallies() -> None:
    op.create_table(
        "tallies",
        Column("player", Text, primary_key=True),
        Column("rival", Text, primary_key=True),
        Column("last_table", Text, nullable=False),
        Column("last_ended", Double, nullable=False),
        *[Column(name, Integer, nullable=False) for name in _COUNTS],
    )


def _create_follow_ups() -> None:
    op.create_table(
        "follow_ups",
        Column("kind", Text, primary_key=True),
        Column("subject", Text, primary_key=True),
        Column("details", Text, nullable=False),
        Column("due", Double, nullable=False, index=True),
        Column("failures", Integer, nullable=False),
    )
