"""`INSERT … ON CONFLICT`, which SQLAlchemy keeps apart for each database."""

from sqlalchemy import Connection
from sqlalchemy import Table as Relation
from sqlalchemy.dialects import postgresql, sqlite


def upsert(connection: Connection, relation: Relation) -> postgresql.Insert | sqlite.Insert:
    is_sqlite = connection.dialect.name == "sqlite"
    return sqlite.insert(relation) if is_sqlite else postgresql.insert(relation)
