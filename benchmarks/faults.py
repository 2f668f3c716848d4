"""Many faults under load, and what they cost: `python -m benchmarks.faults`."""

import asyncio
import tempfile
import time
from collections import Counter
from importlib import import_module

import typer

LOGGED = (
    "bus_unavailable",
    "store_restored",
    "store_slow",
    "store_unavailable",
    "table_damaged",
    "table_went_back",
    "worker_died",
)


def main(faults: int = 100, tables: int = 18, seed: int = 0) -> None:
    """A quarter of the faults strike one node on SQLite, and the rest a cluster of two.

    A restore loses what came after its backup, so those moves and games are counted apart.
    """
    # The crash tests' own rig, which has no type annotations.
    rig = import_module("tests.crash.faults")
    must_be_zero = import_module("tests.crash.audit").OUTCOMES_THAT_MUST_BE_ZERO
    started = time.monotonic()
    counts: Counter[str] = Counter()
    for clustered, share in ((False, faults // 4), (True, faults - faults // 4)):
        with tempfile.TemporaryDirectory() as folder, rig.Site(folder, clustered, seed) as site:
            planned = (site.faults * share)[:share]
            site.chance.shuffle(planned)
            counts.update(asyncio.run(site.endure(planned, tables)))
            logs = "".join(node.output for node in site.nodes)
            for line in logs.splitlines():
                if "Traceback" in line:
                    print(line)
            for event in LOGGED:
                counts[f"logged {event}"] += sum(len(node.logged(event)) for node in site.nodes)
    counts["seconds"] = round(time.monotonic() - started)
    for name in sorted(counts.keys() - must_be_zero):
        print(f"{name:40}{counts[name]:10,}")
    print("\nThese must be zero:")
    for name in must_be_zero:
        print(f"{name:40}{counts[name]:10,}")
    if any(counts[outcome] for outcome in must_be_zero):
        raise typer.Exit(1)


if __name__ == "__main__":
    typer.run(main)
