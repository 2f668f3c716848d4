"""The tables as the latest migration leaves them."""

from sqlalchemy import Column, Double, Index, Integer, MetaData, Table, Text

metadata = MetaData()

players = Table(
    "players",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("created", Double, nullable=False),
)

# Sign-in tokens never expire. The codes that carry a player to another device do.
tokens = Table(
    "tokens",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("player", Text, nullable=False, index=True),
    Column("expires", Double),
)

tables = Table(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("status", Text, nullable=False, index=True),
    Column("player0", Text),
    Column("player1", Text),
    Column("touched", Double, nullable=False),
    Column("state", Text, nullable=False),
    Index("ix_tables_player0", "player0", "status"),
    Index("ix_tables_player1", "player1", "status"),
)

# Append-only: a deal moves here from its table's row in the commit that ends it.
deals = Table(
    "deals",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("record", Text, nullable=False),
)

reviews = Table(
    "reviews",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("reviewer", Text, nullable=False),
    Column("loss0", Double, nullable=False),
    Column("loss1", Double, nullable=False),
    Column("review", Text, nullable=False),
)

nodes = Table(
    "nodes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("address", Text, nullable=False),
    Column("beat", Double, nullable=False),
    Column("steady_since", Double, nullable=False),
)
