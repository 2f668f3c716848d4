"""What waiting slow games cost an idle node: `python -m benchmarks.slow_games`."""

import tempfile
import time
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path

import psutil
import typer
from sqlalchemy import create_engine, insert, select

from benchmarks.server import rig, services
from undercut.store.engine import parse_url
from undercut.store.schema import players, tables

client = import_module("tests.client")
_A_TRIP = 5000


def copy_game(url: str, copies: int) -> None:
    """Of the one table that is there, each with players of its own."""
    engine = create_engine(parse_url(url))
    with engine.begin() as db:
        model = db.execute(select(tables)).one()._asdict()
        for start in range(0, copies, _A_TRIP):
            people, games = [], []
            for number in range(start, min(copies, start + _A_TRIP)):
                ids = {
                    "id": f"{number:016}",
                    "player0": f"a{number:023}",
                    "player1": f"b{number:023}",
                }
                state = model["state"]
                for name, new in ids.items():
                    state = state.replace(model[name], new)
                games.append(model | ids | {"state": state, "due": model["due"] - number})
                people += [{"id": ids[f"player{s}"], "name": "Guest", "created": 0} for s in (0, 1)]
            db.execute(insert(players), people)
            db.execute(insert(tables), games)
        db.exec_driver_sql("ANALYZE")
    engine.dispose()


def cpu_seconds(pid: int) -> float:
    return sum(psutil.Process(pid).cpu_times()[:2])


def main(seconds: float = 60, postgresql: bool = False) -> None:
    """A node with 1,000 beside one with 100,000, idle at the same time."""
    with ExitStack() as stack:
        folder, nodes = Path(stack.enter_context(tempfile.TemporaryDirectory())), {}
        postgres = stack.enter_context(services.Postgres()) if postgresql else None
        for count in (1000, 100_000):
            database = postgres and postgres.new_database()
            node = stack.enter_context(rig.Server(folder / str(count), database=database))
            client.Player(node).join(client.Player(node).create(pace="slow"))
            node.kill()
            copy_game(node.database, count - 1)
            nodes[count] = node.start()
        time.sleep(20)
        before = {count: cpu_seconds(node.process.pid) for count, node in nodes.items()}
        time.sleep(seconds)
        for count, node in nodes.items():
            share = (cpu_seconds(node.process.pid) - before[count]) / seconds
            mib = psutil.Process(node.process.pid).memory_info().rss / 2**20
            print(f"{count:7,} games: {share:.2%} of a core, {mib:.1f} MiB")
        # The copies are real games.
        assert client.watch(nodes[100_000], f"{99_998:016}").view["phase"] == "draw"
        client.OPEN_SOCKETS.close()


if __name__ == "__main__":
    typer.run(main)
