"""A calendar and a disk that a test controls, for only the processes that it starts on them."""

import os
import shutil
import struct
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from tests.services import Postgres

HOUR, DAY = 3600, 24 * 3600
# The fields of `struct dials` in machine.c.
_SECONDS_AHEAD, _SYNC_MILLISECONDS = 0, 1


class Machine:
    seconds_ahead = 0

    def __enter__(self):
        assert shutil.which("cc"), "No C compiler is installed. scripts/test installs one."
        self._folder = Path(tempfile.mkdtemp(prefix="undercut-machine-"))
        library, self._dials = self._folder / "machine.so", self._folder / "dials"
        source = Path(__file__).with_suffix(".c")
        subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source, "-ldl"], check=True)
        self._dials.write_bytes(struct.pack("qq", 0, 0))
        # PostgreSQL may run as another user.
        for path in (self._folder, library, self._dials):
            path.chmod(0o755)
        self.environment = {
            **os.environ,
            "LD_PRELOAD": str(library),
            "MACHINE_DIALS": str(self._dials),
        }
        return self

    def __exit__(self, *_):
        shutil.rmtree(self._folder)

    def set_calendar(self, seconds_ahead):
        """As setting a real clock does, this leaves the monotonic one alone."""
        self.seconds_ahead = seconds_ahead
        self._turn(_SECONDS_AHEAD, seconds_ahead)

    @contextmanager
    def slow_disk(self, seconds_a_sync):
        self._turn(_SYNC_MILLISECONDS, round(1000 * seconds_a_sync))
        try:
            yield
        finally:
            self._turn(_SYNC_MILLISECONDS, 0)

    def _turn(self, dial, value):
        with self._dials.open("r+b") as dials:
            dials.seek(8 * dial)
            dials.write(struct.pack("q", value))


class PostgresOn(Postgres):
    def __init__(self, machine, within=None):
        super().__init__(within)
        self._machine = machine

    def start(self):
        with patch.dict(os.environ, self._machine.environment):
            super().start()
