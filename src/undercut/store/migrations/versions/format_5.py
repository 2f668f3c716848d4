"""Database format 5: tournaments, and subscriptions to alerts.

It only adds, and rewrites no row.
"""

from alembic import op
from sqlalchemy import BigInteger, Column, Double, ForeignKey, Integer, Text

revision = "5"
down_revision = "4"


def upgrade() -> None:
    op.create_table(
        "site_keys",
        Column("purpose", Text, primary_key=True),
        Column("secret", Text, nullable=False),
    )
    op.create_table(
        "subscriptions",
        Column("token", Text, ForeignKey("tokens.hash", ondelete="CASCADE"), primary_key=True),
        Column("endpoint", Text, nullable=False, unique=True),
        Column("public_key", Text, nullable=False),
        Column("auth", Text, nullable=False),
        Column("origin", Text, nullable=False),
        Column("created", Double, nullable=False),
    )
    op.create_table(
        "tournaments",
        Column("id", Text, primary_key=True),
        Column("version", BigInteger, nullable=False),
        Column("organiser", Text, ForeignKey("players.id", ondelete="SET NULL"), index=True),
        Column("status", Text, nullable=False),
        Column("created", Double, nullable=False),
        Column("state", Text, nullable=False),
    )
    op.create_table(
        "entrants",
        Column("tournament", Text, primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("player", Text, ForeignKey("players.id", ondelete="SET NULL"), index=True),
        Column("level", Text),
        Column("status", Text, nullable=False),
        Column("since", Integer, nullable=False),
    )
    op.create_table(
        "pairings",
        Column("tournament", Text, primary_key=True),
        Column("round", Integer, primary_key=True),
        Column("first", Integer, primary_key=True),
        Column("second", Integer),
        Column("table_id", Text),
        Column("ruling", Text),
        Column("covered0", Integer, nullable=False),
        Column("covered1", Integer, nullable=False),
    )
