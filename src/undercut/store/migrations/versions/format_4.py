"""Database format 4: the queue, ratings, passkeys, devices, blocks and reports.

It only adds, and rewrites no row.
"""

from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Column, Double, ForeignKey, Index, Integer, Text

revision = "4"
down_revision = "3"


def upgrade() -> None:
    op.add_column("nodes", Column("playing", Integer, nullable=False, server_default="0"))
    _create_sign_ins()
    _create_ratings()
    _create_moderation()


def _player(name: str, **options: Any) -> Column[str]:
    return Column(name, Text, ForeignKey("players.id", ondelete="CASCADE"), **options)


def _create_sign_ins() -> None:
    op.add_column("tokens", Column("device", Text))
    op.add_column("tokens", Column("used", Double))
    op.create_table(
        "sign_outs",
        Column("hash", Text, primary_key=True),
        Column("beat", Double, nullable=False),
    )
    op.create_table(
        "passkeys",
        Column("id", Text, primary_key=True),
        _player("player", nullable=False, index=True),
        Column("public_key", Text, nullable=False),
        Column("sign_count", BigInteger, nullable=False),
        Column("device", Text, nullable=False),
        Column("created", Double, nullable=False),
    )
    op.create_table(
        "passkey_challenges",
        Column("challenge", Text, primary_key=True),
        Column("expires", Double, nullable=False, index=True),
    )
    op.create_table(
        "recovery_codes",
        Column("hash", Text, primary_key=True),
        _player("player", nullable=False, index=True),
        Column("created", Double, nullable=False),
    )


def _create_ratings() -> None:
    op.create_table(
        "queue",
        _player("player", primary_key=True),
        Column("joined", Double, nullable=False),
        Column("heard", Double, nullable=False),
        Column("until", Double, nullable=False, index=True),
        Column("table_id", Text),
        Column("paired", Double, index=True),
        Column("rival", Text, ForeignKey("players.id", ondelete="SET NULL"), index=True),
    )
    op.create_table(
        "ratings",
        _player("player", primary_key=True),
        Column("value", Double, nullable=False, index=True),
        Column("deviation", Double, nullable=False),
        Column("volatility", Double, nullable=False),
        Column("games", Integer, nullable=False),
        Column("played", Double, nullable=False),
        Column("listed", Integer, nullable=False),
        Column("strikes", Integer, nullable=False),
        Column("barred_until", Double, nullable=False),
    )
    op.create_table(
        "rating_changes",
        _player("player", primary_key=True),
        Column("table_id", Text, primary_key=True),
        Column("ended", Double, nullable=False),
        Column("old", Double, nullable=False),
        Column("new", Double, nullable=False),
        Column("deviation", Double, nullable=False),
        Index("ix_rating_changes_ended", "player", "ended"),
    )


def _create_moderation() -> None:
    op.add_column("players", Column("banned", Double))
    op.create_table(
        "blocks",
        _player("player", primary_key=True),
        _player("blocked", primary_key=True, index=True),
        Column("created", Double, nullable=False),
    )
    op.create_table(
        "reports",
        _player("player", primary_key=True),
        Column("table_id", Text, primary_key=True),
        _player("reported", nullable=False, index=True),
        Column("name", Text, nullable=False),
        Column("reason", Text, nullable=False),
        Column("created", Double, nullable=False),
        Column("closed", Double),
    )
