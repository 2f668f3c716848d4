"""An outside program that never knocks. Its first argument says how else it behaves.

It appends each view, and the ids of its processes, to files in the folder that comes second.
"""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

habit, folder = sys.argv[1], Path(sys.argv[2])


def note(name, line):
    with (folder / name).open("a") as file:
        print(line, file=file)


note("processes", os.getpid())
if habit == "dawdle":
    time.sleep(1.5)
for count, line in enumerate(sys.stdin):
    note("views", line.strip())
    view = json.loads(line)
    move = view["legal"][0]
    if habit == "chatter":
        print("thinking " * 10_000, file=sys.stderr)
    if view["match"] == 1 and count == 2:
        if habit in ("hang", "stall", "crash"):
            note("processes", subprocess.Popen(["sleep", "60"]).pid)
        if habit in ("hang", "stall"):
            time.sleep(60)
        if habit == "crash":
            raise RuntimeError("out of ideas")
        answers = {"flood": "x" * 10**6, "repeat": f"{move}\n{move}", "babble": "hello"}
        move = (answers | {"cheat": "knock", "resign": "resign"}).get(habit, move)
    os.write(1, f"{move}\n".encode())
if habit in ("linger", "stall"):
    note("processes", subprocess.Popen(["sleep", "60"]).pid)
    note("saved", os.getpid())
    time.sleep(60)
