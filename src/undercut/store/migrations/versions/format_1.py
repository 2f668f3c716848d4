"""Database format 1."""

from alembic import op
from sqlalchemy import Column, Double, Integer, Text

revision = "1"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "players",
        Column("id", Text, primary_key=True),
        Column("name", Text, nullable=False),
        Column("created", Double, nullable=False),
    )
    op.create_table(
        "tokens",
        Column("hash", Text, primary_key=True),
        Column("player", Text, nullable=False, index=True),
        Column("expires", Double),
    )
    op.create_table(
        "tables",
        Column("id", Text, primary_key=True),
        Column("version", Integer, nullable=False),
        Column("status", Text, nullable=False, index=True),
        Column("player0", Text),
        Column("player1", Text),
        Column("touched", Double, nullable=False),
        Column("state", Text, nullable=False),
    )
    for seat in ("player0", "player1"):
        op.create_index(f"ix_tables_{seat}", "tables", [seat, "status"])
    op.create_table(
        "deals",
        Column("table_id", Text, primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("record", Text, nullable=False),
    )
    op.create_table(
        "reviews",
        Column("table_id", Text, primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("reviewer", Text, nullable=False),
        Column("loss0", Double, nullable=False),
        Column("loss1", Double, nullable=False),
        Column("review", Text, nullable=False),
    )
    op.create_table(
        "nodes",
        Column("id", Text, primary_key=True),
        Column("address", Text, nullable=False),
        Column("beat", Double, nullable=False),
        Column("steady_since", Double, nullable=False),
    )
