"""Many faults under load, and what they cost: `python -m benchmarks.faults`."""

import asyncio
import tempfile
from collections import Counter
from importlib import import_module

import typer


def main(faults: int = 100, tables: int = 18, seed: int = 0) -> None:
    """A quarter of the faults strike one node on SQLite, and the rest a cluster of two."""
    # The crash tests' own rig, which has no type annotations.
    rig = import_module("tests.crash.faults")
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
            for event in ("store_unavailable", "worker_died", "bus_unavailable", "Traceback"):
                counts[f"logged {event}"] += logs.count(event)
    for name, count in sorted(counts.items()):
        print(f"{name:32}{count:10,}")
    if any(counts[outcome] for outcome in rig.OUTCOMES_THAT_MUST_BE_ZERO):
        raise typer.Exit(1)


if __name__ == "__main__":
    typer.run(main)
