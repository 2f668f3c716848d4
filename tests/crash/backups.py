"""Backs a site up and puts it back, with the commands that an operator would use."""

import subprocess

from tests.rigging import sql
from tests.server import run_undercut
from tests.services import postgresql_program
from undercut.table.codec import decode_table


def back_up(url, file):
    if url.startswith("sqlite"):
        done = run_undercut("backup", file, "--database", url)
    else:
        done = _run("pg_dump", url, "--format=custom", "--file", file)
    assert done.returncode == 0, done.stderr
    return file


def restore(url, file):
    """A SQLite site must have stopped. One on PostgreSQL may be running."""
    if url.startswith("sqlite"):
        done = run_undercut("restore", file, "--database", url)
        assert done.returncode == 0, done.stderr
    else:
        pg_restore(url, file, "--clean", "--if-exists", "--single-transaction")


def pg_restore(url, file, *options):
    # It locks relations in another order than a live node, and PostgreSQL may make it give way.
    for _ in range(20):
        done = _run("pg_restore", url, *options, file)
        if "deadlock detected" not in done.stderr:
            break
    assert done.returncode == 0, done.stderr


def tables_in(file, postgres, but_for):
    """By id. `postgres` is None for a SQLite backup."""
    query = "SELECT id, state FROM tables"
    if postgres:
        url = postgres.new_database()
        pg_restore(url, file, "--table=tables")
        rows = sql(url, query)
        postgres.administer(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")
    else:
        rows = sql(f"sqlite:///{file}", query)
    return {table: decode_table(state) for table, state in rows if table not in but_for}


def _run(program, url, *arguments):
    command = [postgresql_program(program), "--dbname", url, *arguments]
    return subprocess.run(command, capture_output=True, text=True, timeout=200)
