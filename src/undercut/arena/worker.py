"""One worker process: it keeps its contestants from match to match, and closes them as it ends."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import cache
from multiprocessing.util import Finalize
from typing import NoReturn

from undercut.arena.contestants import Contestant, contestants_for
from undercut.arena.referee import PlayedMatch, Referee
from undercut.arena.terms import Terms

_open_contestants = ExitStack()


def start() -> None:
    _on_terminate(_close_and_exit)
    # The pool ends a worker whose pipe has broken without running `atexit`, but it does run this.
    Finalize(None, _close_and_exit, exitpriority=0)
    threading.Thread(target=_stop_with_parent, daemon=True).start()


def play(terms: Terms, number: int) -> PlayedMatch:
    try:
        # Unwinding first kills a program that is in the middle of a move.
        _on_terminate(sys.exit)
        try:
            return Referee(terms, _contestants(terms), number).play()
        finally:
            _on_terminate(_close_and_exit)
    except SystemExit:
        # The pool would take this for the match's result, and carry on.
        _close_and_exit()


@cache
def _contestants(terms: Terms) -> Sequence[Contestant]:
    """Not made in `start`, whose errors the pool would not pass on."""
    return _open_contestants.enter_context(contestants_for(terms))


def _on_terminate(action: Callable[[], object]) -> None:
    signal.signal(signal.SIGTERM, lambda *_: action())


def _close_and_exit() -> NoReturn:
    _on_terminate(lambda: None)
    try:
        _open_contestants.close()
    finally:
        # After a status of 0, the pool would wait for ever for an unfinished match.
        os._exit(1)


def _stop_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)
