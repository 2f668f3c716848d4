"""A relation of the tests' own, so that they depend on none of the site's."""

from contextlib import closing, contextmanager

from sqlalchemy import text

from undercut.store.database import Database
from undercut.store.engine import open_engine


@contextmanager
def opened(url, *limits):
    engine = open_engine(url)
    with engine.begin() as connection:
        connection.exec_driver_sql(
            "CREATE TABLE IF NOT EXISTS notes (id integer PRIMARY KEY, body text UNIQUE,"
            " parent integer REFERENCES notes DEFERRABLE INITIALLY DEFERRED)"
        )
    with closing(Database(engine, *limits)) as database:
        yield database


def sql(statement, **values):
    def job(connection):
        result = connection.execute(text(statement), values)
        return result.scalars().all() if result.returns_rows else None

    return job


def add(number, body=None, parent=None):
    return sql("INSERT INTO notes VALUES (:id, :body, :up)", id=number, body=body, up=parent)


NOTES = sql("SELECT id FROM notes ORDER BY id")
