"""Names for the outside programs that the tests run."""

import json
import shlex
import sys
from pathlib import Path

import psutil

ROOT = Path(__file__).parents[2]


def python(*arguments):
    return shlex.join([sys.executable, *map(str, arguments)])


def scripted(habit, folder):
    return "exec:" + python(ROOT / "tests/arena/scripted_bot.py", habit, folder)


def views_sent(folder):
    return [json.loads(line) for line in (folder / "views").read_text().splitlines()]


def processes(folder):
    file = folder / "processes"
    return [int(word) for word in file.read_text().split()] if file.exists() else []


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
