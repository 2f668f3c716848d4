"""Database format 3: grades, puzzles, daily deals and challenges."""

from alembic import op
from sqlalchemy import Column, Integer

from undercut.store.schema import metadata

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.add_column("tallies", Column("tied", Integer, nullable=False, server_default="0"))
    metadata.create_all(op.get_bind())
