"""PostgreSQL as operators run it: pooled, tuned, failed over and frozen."""

import asyncio
import os
import signal
import socket
import threading
from contextlib import suppress

import psycopg
import pytest

from tests.client import Player, is_over
from tests.server import Server, run_undercut, wait_until
from tests.services import PgBouncer, Postgres
from tests.store.notes import NOTES, add, opened, sql
from undercut.store.errors import StoreError
from undercut.store.job_queue import JobLimits
from undercut.store.postgresql import DURABLE

BACKEND = sql("SELECT pg_backend_pid()")
IDLE, STATEMENT = "idle_in_transaction_session_timeout", "statement_timeout"


@pytest.fixture
def url(postgres):
    return postgres.new_database()


def name_of(url):
    return url.rpartition("/")[2]


def disconnect_all(postgres, url):
    postgres.administer(
        "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity"
        f" WHERE datname = '{name_of(url)}'"
    )


def make_read_only(postgres, url, setting="on"):
    postgres.administer(
        f"ALTER DATABASE {name_of(url)} SET default_transaction_read_only = {setting}"
    )


@pytest.mark.parametrize("method", ["write", "write_alone"])
async def test_writes_resume_as_soon_as_a_read_only_database_is_writable(postgres, url, method):
    with opened(url) as database:
        make_read_only(postgres, url)
        disconnect_all(postgres, url)
        for _ in range(2):
            with pytest.raises(StoreError) as failure:
                await getattr(database, method)(add(1))
        assert "read-only" in str(failure.value)
        assert await database.read(NOTES) == []
        make_read_only(postgres, url, "off")
        await getattr(database, method)(add(2))
        assert await database.read(NOTES) == [2]


async def test_a_session_that_was_read_only_without_saying_so_is_replaced(url):
    def refused(connection):
        sql("SET TRANSACTION READ ONLY")(connection)
        add(1)(connection)

    with opened(url) as database:
        before = await database.write(BACKEND)
        with pytest.raises(StoreError, match="read-only"):
            await database.write(refused)
        assert await database.write(BACKEND) != before


async def test_with_two_hosts_writes_follow_the_one_that_takes_them(postgres, url):
    with Postgres() as second, opened(second.new_database(name=name_of(url))) as promoted:
        hosts = "&".join(f"host=127.0.0.1:{server.port}" for server in (postgres, second))
        with opened(f"postgresql://undercut@/{name_of(url)}?{hosts}") as database:
            await database.write(add(1))
            make_read_only(postgres, url)
            disconnect_all(postgres, url)
            await database.write(add(2))
        assert await promoted.read(NOTES) == [2]


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_another_encoding_is_refused_in_one_line(postgres, encoding):
    url = postgres.new_database(f"ENCODING '{encoding}' LOCALE 'C' TEMPLATE template0")
    refused = run_undercut("serve", "--port", 0, "--database", url)
    (line,) = refused.stderr.splitlines()
    assert refused.returncode == 1
    assert f"{encoding}, and Undercut needs UTF-8" in line
    with psycopg.connect(url, client_encoding="utf8") as connection:
        assert connection.execute("SELECT to_regclass('players')").fetchone() == (None,)


async def test_behind_pgbouncer_jobs_work_and_leave_nothing_in_a_session(postgres, url):
    with PgBouncer(postgres) as pooler, opened(pooler.before(url)) as database:
        # Two open transactions make it open two server connections, and then take turns.
        with psycopg.connect(pooler.before(url)) as a, psycopg.connect(pooler.before(url)) as b:
            assert len({c.execute("SELECT pg_backend_pid()").fetchone() for c in (a, b)}) == 2
        for number in range(20):
            await database.write(add(number))
            assert len(await database.read(NOTES)) == number + 1
        for number in range(20, 40):
            await database.write_alone(add(number))
        for _ in range(3):
            assert await database.write(sql(f"SHOW {IDLE}")) == ["5s"]
            left = sql(
                "SELECT name FROM pg_prepared_statements UNION SELECT name FROM pg_settings"
                " WHERE source = 'session' AND name NOT IN ('client_encoding', 'application_name')"
            )
            assert await database.read(left) == []


def test_a_game_is_played_behind_pgbouncer(postgres, url, tmp_path):
    with PgBouncer(postgres) as pooler, Server(tmp_path, database=pooler.before(url)) as site:
        Player(site).sit_to_draw(length="deal").play_until(is_over)
        assert "Traceback" not in site.output


async def test_behind_pgbouncer_a_frozen_write_loses_its_locks(postgres, url):
    locked, thaw = threading.Event(), threading.Event()

    def freeze(connection):
        add(1, "frozen")(connection)
        locked.set()
        thaw.wait(25)

    with PgBouncer(postgres) as pooler, opened(pooler.before(url)) as node, opened(url) as other:
        frozen = asyncio.create_task(node.write(freeze))
        await asyncio.to_thread(locked.wait)
        await other.write(add(1, "other"))
        thaw.set()
        with pytest.raises(StoreError):
            await frozen
        assert await node.read(sql("SELECT body FROM notes")) == ["other"]


@pytest.mark.parametrize("method", ["read", "write_alone"])
async def test_a_read_or_a_lone_write_holds_no_lock_after_its_statement(postgres, url, method):
    def job(connection):
        (backend,) = sql("SELECT pg_backend_pid() FROM (SELECT count(*) FROM notes) n")(connection)
        return postgres.administer(f"SELECT mode FROM pg_locks WHERE pid = {backend}")

    with opened(url) as database:
        assert await getattr(database, method)(job) == []
        assert await database.write(job) != []


async def test_a_connection_closed_when_idle_fails_no_job(postgres, url):
    with opened(url) as database:
        for number, run in enumerate((database.write, database.write_alone)):
            disconnect_all(postgres, url)
            await run(add(number))
            disconnect_all(postgres, url)
            assert len(await database.read(NOTES)) == number + 1


class Relay:
    """Stands where a firewall would, for one connection at a time. It counts round trips."""

    def __init__(self, port):
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.requests, self.forgotten = 0, False
        threading.Thread(target=self._accept, args=[port], daemon=True).start()

    def _accept(self, port):
        with suppress(OSError):
            while True:
                client = self.listener.accept()[0]
                with client, socket.create_connection(("127.0.0.1", port)) as server:
                    threading.Thread(target=self._reply, args=[server, client], daemon=True).start()
                    while (request := client.recv(65536)) and not self.forgotten:
                        self.requests += 1
                        server.sendall(request)
                    self.forgotten = False
                    server.shutdown(socket.SHUT_RDWR)

    def _reply(self, server, client):
        with suppress(OSError):
            while reply := server.recv(65536):
                client.sendall(reply)


async def test_only_an_idle_connection_is_pinged(postgres, url):
    relay = Relay(postgres.port)
    relayed = url.replace(f":{postgres.port}/", f":{relay.listener.getsockname()[1]}/")
    with relay.listener, opened(relayed) as database:
        await database.read(NOTES)
        before = relay.requests
        for number in range(20):
            await database.write_alone(add(number))
        # A machine that stalls for a second earns a ping.
        assert 20 <= relay.requests - before < 30
        relay.forgotten = True
        await asyncio.sleep(1.1)
        await database.write_alone(add(20))


async def test_a_frozen_server_process_is_given_up_on(url):
    with opened(url, JobLimits(wait=1, run=1)) as database:
        (backend,) = await database.write(BACKEND)
        os.kill(backend, signal.SIGSTOP)
        try:
            with pytest.raises(StoreError, match="ran for 1 s"):
                await database.write_alone(add(1))
            wait_until(lambda: not database.stuck_for)
            assert await database.write(BACKEND) != [backend]
        finally:
            os.kill(backend, signal.SIGCONT)


async def test_a_lone_write_that_waits_for_a_lock_is_cancelled(postgres, url):
    with opened(url, JobLimits(wait=1, run=1)) as database, psycopg.connect(url) as operator:
        operator.execute("LOCK notes")
        with pytest.raises(StoreError, match="ran for 1 s"):
            await database.write_alone(add(1))
        wait_until(lambda: not postgres.administer("SELECT 1 FROM pg_locks WHERE NOT granted"))
        operator.rollback()
        assert await database.read(NOTES) == []


@pytest.mark.parametrize(
    ("query", "variable", "seconds"),
    [("", None, "3"), ("?connect_timeout=30", None, "30"), ("", "20", "20")],
)
async def test_the_operators_connection_settings_stand(url, monkeypatch, query, variable, seconds):
    if variable:
        monkeypatch.setenv("PGCONNECT_TIMEOUT", variable)
    with opened(url + query) as database:
        used = await database.read(lambda c: c.connection.dbapi_connection.pgconn.info)
    assert {option.keyword: option.val for option in used}[b"connect_timeout"] == seconds.encode()


async def test_a_timeout_stands_if_it_is_shorter_or_was_chosen_for_this_site(postgres, url):
    async def timeouts(query=""):
        with opened(url + query) as database:
            return [(await database.write(sql(f"SHOW {name}")))[0] for name in (IDLE, STATEMENT)]

    def reload(statement_timeout):
        postgres.administer("SELECT pg_reload_conf()")
        wait_until(lambda: postgres.administer(f"SHOW {STATEMENT}") == [(statement_timeout,)])

    assert await timeouts() == ["5s", "30s"]
    assert await timeouts(f"?options=-c%20{IDLE}%3D1min") == ["1min", "30s"]
    try:
        postgres.administer(f"ALTER SYSTEM SET {IDLE} = '1d'")
        postgres.administer(f"ALTER SYSTEM SET {STATEMENT} = '20s'")
        reload("20s")
        assert await timeouts() == ["5s", "20s"]
    finally:
        postgres.administer("ALTER SYSTEM RESET ALL")
        reload("0")
    postgres.administer(f"ALTER DATABASE {name_of(url)} SET {STATEMENT} = '2min'")
    assert await timeouts() == ["5s", "2min"]


@pytest.mark.parametrize(
    ("given", "used"), [("off", "on"), ("local", "local"), ("remote_apply", "remote_apply")]
)
async def test_only_a_commit_that_would_not_be_durable_is_strengthened(postgres, url, given, used):
    postgres.administer(f"ALTER DATABASE {name_of(url)} SET synchronous_commit = {given}")
    with opened(url) as database:
        with psycopg.connect(url) as connection:
            # A deferred trigger runs as part of the commit.
            connection.execute("""
                CREATE TABLE commits (level text);
                CREATE FUNCTION note_level() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
                    INSERT INTO commits VALUES (current_setting('synchronous_commit'));
                    RETURN NULL;
                END $$;
                CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON notes INITIALLY DEFERRED
                FOR EACH ROW EXECUTE FUNCTION note_level()
            """)
        await database.write(add(1))
        await database.write_alone(
            sql(f"WITH n AS (INSERT INTO notes VALUES (2) RETURNING id) SELECT {DURABLE} FROM n")
        )
        assert await database.read(sql("SELECT level FROM commits")) == [used, used]
        assert await database.read(sql("SHOW synchronous_commit")) == [given]
