"""Servers whose day a test chooses, so that no test can run into midnight."""

import time
from contextlib import contextmanager
from datetime import UTC, datetime

from tests.crash.machine import Machine
from tests.server import Server

FIRST_DAY = "2031-03-14"


def turn_to(machine, day, at="12:00"):
    moment = datetime.fromisoformat(f"{day}T{at}").replace(tzinfo=UTC)
    machine.set_calendar(round(moment.timestamp() - time.time()))


@contextmanager
def dated_server(folder, *flags, **options):
    """Its `machine` is at noon on the first day."""
    with Machine() as machine:
        turn_to(machine, FIRST_DAY)
        with Server(folder, *flags, env=machine.environment, **options) as server:
            server.machine = machine
            yield server
            assert "Traceback" not in server.output, server.output
