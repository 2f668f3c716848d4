"""PostgreSQL and Redis servers of our own, on loopback."""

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

    def new_database(self):
        name = f"site_{uuid.uuid4().hex}"
        with psycopg.connect(self._admin, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._admin.removesuffix("postgres") + name

    def _run(self, program, *arguments, check=True):
        command = [postgresql_program(program), "-D", self.folder / "data", *arguments]
        subprocess.run(command, check=check, user=_OWNER, cwd="/", capture_output=True)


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
