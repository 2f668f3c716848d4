"""A real `undercut serve` process on loopback."""

import json
import re
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psutil

UNDERCUT = (sys.executable, "-m", "undercut")


def wait_until(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.03)
    return result


def run_undercut(*arguments, **options):
    command = [*UNDERCUT, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=200, **options)


class Server:
    def __init__(
        self, folder, *flags, database=None, command=UNDERCUT, limits=False, **process_options
    ):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.database = database or f"sqlite:///{self.folder / 'site.db'}"
        self.port = 0
        self._command = [*command, "serve", "--database", self.database, "--bot-delay", "0", *flags]
        self._command += [] if limits else ["--no-rate-limits"]
        self._process_options = process_options

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        return (self.folder / "output.txt").read_text()

    def logged(self, event):
        # The last line may be only half written.
        lines = self.output.split("\n")[:-1]
        return [json.loads(line) for line in lines if f'"event": "{event}"' in line]

    def start(self):
        """After a kill, it comes back on the same port."""
        with (self.folder / "output.txt").open("a") as output:
            self.process = subprocess.Popen(
                [*self._command, "--port", str(self.port)],
                stdout=output,
                stderr=output,
                cwd=self.folder,
                **self._process_options,
            )
        wait_until(self.is_healthy, 60)
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def workers(self):
        with suppress(psutil.Error):
            children = psutil.Process(self.process.pid).children()
            return [child for child in children if "spawn_main" in " ".join(child.cmdline())]
        return []

    def is_healthy(self):
        assert self.process.poll() is None, self.output
        if found := re.search(r"http://[\w.]+:(\d+)", self.output):
            self.port = int(found[1])
            try:
                return httpx.get(f"{self.url}/healthz", verify=False).status_code == 200
            except httpx.TransportError:
                pass
        return False


@contextmanager
def shared_server(tmp_path_factory, *flags, **options):
    """For a fixture that outlives a test. A traceback in its log is a failure."""
    with Server(tmp_path_factory.mktemp("site"), *flags, **options) as running:
        yield running
        assert "Traceback" not in running.output, running.output
