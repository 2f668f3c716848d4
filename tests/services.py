"""PostgreSQL, PgBouncer and Redis servers of our own, on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg

from tests.server import wait_until

# PostgreSQL refuses to run as root.
_OWNER = "postgres" if os.geteuid() == 0 else None


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def postgresql_program(name):
    installed = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    found = installed[-1] if installed else shutil.which(name)
    assert found, "PostgreSQL isn't installed. scripts/test installs it."
    return found


class Postgres:
    def __init__(self, within=None):
        self.folder = Path(tempfile.mkdtemp(prefix="undercut-postgres-", dir=within))
        self.port = free_port()
        self._admin = f"postgresql://undercut@127.0.0.1:{self.port}/postgres"

    def __enter__(self):
        if _OWNER:
            shutil.chown(self.folder, _OWNER)
        self._run("initdb", "--auth=trust", "--username=undercut", "--no-sync", "-E", "UTF8")
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k '' -c max_wal_size=64MB -c min_wal_size=32MB"
        self._run("pg_ctl", "start", "--wait", "-l", os.devnull, "-o", options)

    def crash(self):
        """With no checkpoint, so that the next start has to recover from the log."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate", check=False)

    def new_database(self, options="", name=None):
        name = name or f"site_{uuid.uuid4().hex}"
        self.administer(f"CREATE DATABASE {name} {options}")
        return self._admin.removesuffix("postgres") + name

    def administer(self, statement):
        with psycopg.connect(self._admin, autocommit=True) as connection:
            connection.execute("SET default_transaction_read_only = off")
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def _run(self, program, *arguments, check=True):
        command = [postgresql_program(program), "-D", self.folder / "data", *arguments]
        subprocess.run(command, check=check, user=_OWNER, cwd="/", capture_output=True)


class PgBouncer:
    """In transaction mode, taking its server connections in turn."""

    def __init__(self, postgres, **settings):
        self.port = free_port()
        self._postgres = postgres
        self._settings = settings

    def __enter__(self):
        program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
        assert program, "PgBouncer isn't installed. scripts/test installs it."
        settings = {
            "listen_addr": "127.0.0.1",
            "listen_port": self.port,
            "unix_socket_dir": "",
            "auth_type": "any",
            "pool_mode": "transaction",
            "server_round_robin": 1,
            **self._settings,
        }
        file = self._postgres.folder / f"pgbouncer-{self.port}.ini"
        file.write_text(
            f"[databases]\n* = host=127.0.0.1 port={self._postgres.port} user=undercut\n"
            "[pgbouncer]\n" + "".join(f"{name} = {value}\n" for name, value in settings.items())
        )
        file.chmod(0o644)
        self._process = subprocess.Popen([program, "--quiet", file], user=_OWNER, cwd="/")
        wait_until(lambda: is_listening(self.port))
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()

    def before(self, url):
        return url.replace(f":{self._postgres.port}/", f":{self.port}/")


class Redis:
    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self._process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_until(lambda: is_listening(self.port))

    def kill(self):
        self._process.kill()
        self._process.wait()
