"""Shares the matches among processes, and leaves none of them behind."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from multiprocessing.connection import wait
from typing import TYPE_CHECKING

from undercut.arena.contestants import contestant_named
from undercut.arena.referee import PlayedMatch, Referee
from undercut.arena.terms import Terms
from undercut.rules.errors import GinError

if TYPE_CHECKING:
    from multiprocessing.connection import Connection
    from multiprocessing.process import BaseProcess

_THREAD_SETTINGS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS")


class WorkerLostError(RuntimeError):
    """A worker was killed, or met a bug."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def play_matches(terms: Terms, jobs: int, collect: Callable[[PlayedMatch], object]) -> None:
    """A single job runs in this process, where a profiler can see it."""
    with _one_thread_each():
        if jobs == 1:
            _play(terms, range(terms.matches), collect)
            return
        with ExitStack() as workers:
            pipes = [workers.enter_context(_worker(terms)) for _ in range(jobs)]
            _share_out(terms, pipes, collect)


def _play(terms: Terms, numbers: Iterable[int], collect: Callable[[PlayedMatch], object]) -> None:
    first, second = terms.names
    with (
        closing(contestant_named(first, terms)) as a,
        closing(contestant_named(second, terms)) as b,
    ):
        for number in numbers:
            collect(Referee(terms, (a, b), number).play())


def _share_out(
    terms: Terms, pipes: "list[Connection]", collect: Callable[[PlayedMatch], object]
) -> None:
    """A worker gets a match's number when it is free, and None when there are no more."""
    numbers, busy = iter(range(terms.matches)), list(pipes)
    for pipe in pipes:
        _exchange(pipe.send, next(numbers))
    while busy:
        ready = wait(busy)
        for pipe in [pipe for pipe in busy if pipe in ready]:
            message = _exchange(pipe.recv)
            if isinstance(message, GinError):
                raise message
            if isinstance(message, PlayedMatch):
                _exchange(pipe.send, next(numbers, None))
                collect(message)
            else:
                busy.remove(pipe)


def _exchange(operation: Callable[..., object], *arguments: object) -> object:
    try:
        return operation(*arguments)
    except (EOFError, OSError):
        raise WorkerLostError("An arena worker stopped in the middle of a match.") from None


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


@contextmanager
def _worker(terms: Terms) -> "Iterator[Connection]":
    spawn = multiprocessing.get_context("spawn")
    ours, theirs = spawn.Pipe()
    process = spawn.Process(target=_work, args=(terms, theirs), daemon=True)
    process.start()
    theirs.close()
    try:
        yield ours
    finally:
        _stop(process)
        ours.close()


def _stop(process: "BaseProcess") -> None:
    # Asked first, so that it can kill its programs. A compiler may not listen.
    process.terminate()
    process.join(3)
    process.kill()
    process.join()


def _work(terms: Terms, pipe: "Connection") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        try:
            _play(terms, iter(pipe.recv, None), pipe.send)
            pipe.send(None)
        except GinError as error:
            pipe.send(error)
        # Waits to be stopped: a signal that came while Python was exiting would print a warning.
        while True:
            pipe.recv()


def _stop_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)
