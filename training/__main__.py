"""`python -m training`: retrains the shipped weights from nothing, one network a core."""

import multiprocessing
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Empty
from typing import Annotated

import typer
from pebble import ProcessPool
from rich.progress import Progress

from training.recipe import LATER, STAGES, train
from undercut.bots.weight_files import SHIPPED
from undercut.rules.errors import GinError

_SPAWN = multiprocessing.get_context("spawn")


@contextmanager
def _pool() -> Iterator[ProcessPool]:
    """Stopped, not closed: its workers ignore Ctrl-C, and closing would wait for them."""
    pool = ProcessPool(2, context=_SPAWN)
    try:
        yield pool
    finally:
        pool.stop()  # type: ignore[no-untyped-call]
        pool.join()


def main(
    names: Annotated[list[str] | None, typer.Argument(help=f"Of: {', '.join(STAGES)}.")] = None,
    folder: Annotated[Path, typer.Option(help="For checkpoints and results.")] = Path("runs"),
    scale: Annotated[float, typer.Option(min=0, help="Multiplies the deals played.")] = 1.0,
    install: Annotated[bool, typer.Option(help="Replace the shipped weights.")] = False,
) -> None:
    """Train the shipped networks, or those named. Run it again to go on from a checkpoint."""
    names = names or [name for name in STAGES if name != "best-response"]
    if unknown := set(names) - set(STAGES):
        raise typer.BadParameter(f"{unknown.pop()} isn't one of {', '.join(STAGES)}.")
    folder.mkdir(parents=True, exist_ok=True)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    with _SPAWN.Manager() as manager, _pool() as pool, Progress() as bars:
        news = manager.Queue()
        tasks = {name: bars.add_task(f"{name}: waiting", total=None) for name in names}
        for wave in ([n for n in names if n not in LATER], [n for n in names if n in LATER]):
            runs = [pool.schedule(train, (name, folder, scale, news.put)) for name in wave]
            while not (all(run.done() for run in runs) and news.empty()):
                with suppress(Empty):
                    name, deals, total, status = news.get(timeout=0.5)
                    text = f"{name}: {status}"
                    bars.update(tasks[name], description=text, completed=deals, total=total)
            for run in runs:
                run.result()
    for name in names:
        shipped = SHIPPED / f"{name}.npz"
        if install and shipped.exists():
            shutil.copy(folder / shipped.name, shipped)
        print(f"Wrote {shipped if install and shipped.exists() else folder / shipped.name}")


if __name__ == "__main__":
    try:
        typer.run(main)
    except GinError as error:
        raise SystemExit(str(error)) from None
