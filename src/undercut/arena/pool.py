"""Shares the matches among processes, and leaves none of them behind."""

import os
import traceback
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing, contextmanager
from itertools import islice
from multiprocessing.context import SpawnContext
from multiprocessing.synchronize import RLock

from pebble import ProcessExpired, ProcessPool

from undercut.arena import worker
from undercut.arena.contestants import contestants_for
from undercut.arena.referee import PlayedMatch, Referee
from undercut.arena.terms import Terms
from undercut.rules.errors import GinError

# Enough that no worker waits, while a long run's memory stays flat.
_QUEUED_A_WORKER = 4
_THREAD_SETTINGS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS")


class WorkerLostError(RuntimeError):
    """A worker was killed, or met a bug."""


class _LastingLocks(SpawnContext):
    """The pool drops its locks before it stops its workers, and one still starting needs them."""

    def __init__(self) -> None:
        self._locks: list[RLock] = []

    def RLock(self) -> RLock:
        self._locks.append(super().RLock())
        return self._locks[-1]


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_matches(terms: Terms, jobs: int, collect: Callable[[PlayedMatch], object]) -> None:
    """A single job runs in this process, where a profiler can see it."""
    matches = _play_here(terms) if jobs == 1 else _play_in_pool(terms, jobs)
    with _one_thread_each(), closing(matches):
        for match in matches:
            collect(match)


def _play_here(terms: Terms) -> Generator[PlayedMatch, None, None]:
    with contestants_for(terms) as contestants:
        for number in range(terms.matches):
            yield Referee(terms, contestants, number).play()


def _play_in_pool(terms: Terms, jobs: int) -> Generator[PlayedMatch, None, None]:
    pool = ProcessPool(jobs, initializer=worker.start, context=_LastingLocks())
    numbers = iter(range(terms.matches))
    queued: set[Future[PlayedMatch]] = set()
    try:
        while True:
            for number in islice(numbers, _QUEUED_A_WORKER * jobs - len(queued)):
                queued.add(pool.schedule(worker.play, (terms, number)))
            if not queued:
                return
            done, queued = wait(queued, return_when=FIRST_COMPLETED)
            yield from (future.result() for future in done)
    except GinError:
        raise
    except Exception as error:
        if not isinstance(error, ProcessExpired):
            traceback.print_exception(error)
        raise WorkerLostError("An arena worker stopped in the middle of a match.") from None
    finally:
        pool.stop()  # type: ignore[no-untyped-call]
        pool.join()


@contextmanager
def _one_thread_each() -> Iterator[None]:
    """Workers inherit it, so it holds even if the main module imports NumPy."""
    before = {name: os.environ.pop(name) for name in _THREAD_SETTINGS if name in os.environ}
    os.environ.update(dict.fromkeys(_THREAD_SETTINGS, "1"))
    try:
        yield
    finally:
        for name in _THREAD_SETTINGS:
            del os.environ[name]
        os.environ.update(before)
