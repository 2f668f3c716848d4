"""`INSERT … ON CONFLICT`, which SQLAlchemy keeps apart for each database."""

from sqlalchemy import Table as Relation
from sqlalchemy.dialects import postgresql, sqlite


def upsert(dialect: str, relation: Relation) -> postgresql.Insert | sqlite.Insert:
    return sqlite.insert(relation) if dialect == "sqlite" else postgresql.insert(relation)
