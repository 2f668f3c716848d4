"""A large Swiss on two nodes, through kills: `python -m benchmarks.club_night`."""

import asyncio
import tempfile
from collections import Counter
from importlib import import_module
from pathlib import Path

import typer

from benchmarks.server import allow_many_sockets, rig, services


def main(
    players: int = 256, rounds: int = 7, deals: int = 3, kill_every: float = 15, seed: int = 0
) -> None:
    """Give an even number of players, so that the audit needn't allow for byes."""
    # The crash tests' own rig, which has no type annotations.
    club = import_module("tests.crash.club_night")

    async def run(*nodes: object) -> Counter[str]:
        night = club.ClubNight(nodes, players, rounds, deals, seed)
        return Counter(await night.run(kill_every, seconds=3600))

    with (
        tempfile.TemporaryDirectory() as folder,
        services.Postgres() as postgres,
        services.Redis() as redis,
    ):
        flags, database = ("--redis", redis.url, "--grace", "600"), postgres.new_database()
        with (
            rig.Server(Path(folder, "one"), *flags, database=database) as one,
            rig.Server(Path(folder, "other"), *flags, database=database) as other,
        ):
            counts = asyncio.run(run(one, other))
            counts["tracebacks logged"] = (one.output + other.output).count("Traceback")
    for name in sorted(counts.keys() - club.MUST_BE_ZERO):
        print(f"{name:40}{counts[name]:10,}")
    print("\nThese must be zero:")
    for name in club.MUST_BE_ZERO:
        print(f"{name:40}{counts[name]:10,}")
    if any(counts[name] for name in club.MUST_BE_ZERO):
        raise typer.Exit(1)


if __name__ == "__main__":
    allow_many_sockets()
    typer.run(main)
