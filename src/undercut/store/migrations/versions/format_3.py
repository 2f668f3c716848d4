"""Database format 3: grades, puzzles, daily deals, challenges and ties.

It only adds, and rewrites no row. Older games are graded when their players come back.
"""

from alembic import op
from sqlalchemy import Column, Double, ForeignKey, Index, Integer, Text

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.add_column("tallies", Column("tied", Integer, nullable=False, server_default="0"))
    _create_grades()
    _create_puzzles()
    _create_contests()


def _owner() -> Column[str]:
    return Column("player", Text, ForeignKey("players.id", ondelete="CASCADE"), primary_key=True)


def _create_grades() -> None:
    op.create_table(
        "graded_games",
        _owner(),
        Column("table_id", Text, primary_key=True),
        Column("grader", Integer, nullable=False),
    )
    op.create_table(
        "grades",
        _owner(),
        Column("table_id", Text, primary_key=True),
        Column("deal", Integer, primary_key=True),
        Column("ended", Double, nullable=False),
        Column("weight", Double, nullable=False),
        Column("decisions", Integer, nullable=False),
        Column("given_up", Double, nullable=False),
        Column("scale", Double, nullable=False),
        Column("points", Integer),
        Column("rival_gave_up", Double, nullable=False),
        Column("aided_gave_up", Double, nullable=False),
        Column("slips", Text, nullable=False),
        Index("ix_grades_ended", "player", "ended", "table_id", "deal"),
    )
    op.create_table(
        "grade_totals",
        _owner(),
        Column("caught_up", Integer, nullable=False),
        Column("deals", Integer, nullable=False),
        Column("points", Integer, nullable=False),
        Column("given_up", Double, nullable=False),
        Column("rival_gave_up", Double, nullable=False),
        Column("aided_gave_up", Double, nullable=False),
    )


def _create_puzzles() -> None:
    op.create_table(
        "blunders",
        _owner(),
        Column("table_id", Text, primary_key=True),
        Column("deal", Integer, primary_key=True),
        Column("move", Integer, primary_key=True),
        Column("returns", Double, nullable=False),
        Column("solved", Integer, nullable=False),
        Column("puzzle", Text),
        Index("ix_blunders_returns", "player", "returns"),
    )
    op.create_table(
        "puzzles",
        Column("id", Text, primary_key=True),
        Column("lesson", Text, nullable=False),
        Column("level", Integer, nullable=False),
        Column("number", Integer, nullable=False),
        Column("grader", Integer, nullable=False),
        Column("body", Text, nullable=False),
        Index("ix_puzzles_shelf", "lesson", "level", "number"),
    )
    op.create_table(
        "puzzle_tries",
        _owner(),
        Column("puzzle", Text, primary_key=True, index=True),
        Column("meeting", Integer, nullable=False),
        Column("move", Text, nullable=False),
        Column("tried", Double, nullable=False),
    )
    op.create_table(
        "solvers",
        _owner(),
        Column("steps", Integer, nullable=False),
        Column("tried", Integer, nullable=False),
        Column("solved", Integer, nullable=False),
        Column("streak", Integer, nullable=False),
        Column("own_after", Integer, nullable=False),
    )


def _create_contests() -> None:
    op.create_table(
        "contests",
        Column("kind", Text, primary_key=True),
        Column("id", Text, primary_key=True),
        Column("setup", Text, nullable=False),
        Column("source", Text, unique=True),
        Column("expert", Text),
    )
    op.create_table(
        "entries",
        Column("kind", Text, primary_key=True),
        Column("contest", Text, primary_key=True),
        _owner(),
        Column("table_id", Text, nullable=False),
        Column("entered", Double, nullable=False),
        Column("given_up", Double),
        Column("margin", Integer),
        Index("ix_entries_player", "player", "kind", "entered"),
    )
