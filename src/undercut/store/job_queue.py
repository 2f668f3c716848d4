"""Runs blocking jobs on threads, in order, with a bounded queue and a deadline for each."""

import asyncio
import threading
import time
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from undercut.store.errors import StoreError

T = TypeVar("T")


class JobLimits(NamedTuple):
    """How many jobs may wait, and the seconds that each may spend waiting and running."""

    # Room for 10,000 sockets to come back at once, twice over.
    queued: int = 20_000
    wait: float = 15
    run: float = 30


class Deadline:
    """Lets a job say how it can be stopped, and learn that its time has run out."""

    def __init__(self) -> None:
        self.passed = False
        self._interrupt: Callable[[], None] | None = None
        self._lock = threading.Lock()

    def interrupt_with(self, interrupt: Callable[[], None] | None) -> None:
        """Once this returns, the earlier one is not being called, and never will be."""
        with self._lock:
            self._interrupt = interrupt

    def interrupt(self) -> None:
        with self._lock:
            if self._interrupt:
                self._interrupt()


class _Job:
    __slots__ = ("answer", "deadline", "started", "timer", "work")
    timer: asyncio.TimerHandle

    def __init__(self, work: Callable[[Deadline], Any], answer: asyncio.Future[Any]) -> None:
        self.work = work
        self.answer = answer
        self.deadline = Deadline()
        self.started = 0.0


class JobQueue:
    """Unlike an executor, it forgets an abandoned job at once, even while every thread is stuck."""

    def __init__(self, kind: str, threads: int, limits: JobLimits) -> None:
        self._kind = kind
        self._limits = limits
        self._waiting: OrderedDict[_Job, None] = OrderedDict()
        self._running: set[_Job] = set()
        self._changed = threading.Condition()
        self._closed = False
        self._threads = [
            threading.Thread(target=self._work, name=f"store-{kind}", daemon=True)
            for _ in range(threads)
        ]
        for thread in self._threads:
            thread.start()

    @property
    def running_for(self) -> float:
        """The age in seconds of the oldest job that is running, or 0."""
        with self._changed:
            return max((time.monotonic() - job.started for job in self._running), default=0.0)

    async def run(self, work: Callable[[Deadline], T]) -> T:
        loop = asyncio.get_running_loop()
        answer: asyncio.Future[T] = loop.create_future()
        job = _Job(work, answer)
        with self._changed:
            if self._closed:
                raise StoreError("The database is closed.")
            if len(self._waiting) >= self._limits.queued:
                raise StoreError(f"{self._limits.queued:,} {self._kind}s are already waiting.")
            job.timer = loop.call_later(self._limits.wait, self._check, job)
            self._waiting[job] = None
            self._changed.notify()
        try:
            return await answer
        except asyncio.CancelledError:
            self._withdraw(job)
            raise

    def close(self) -> None:
        """Lets the jobs in hand finish, but waits no longer than a job would."""
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        give_up = time.monotonic() + self._limits.wait
        for thread in self._threads:
            thread.join(max(0, give_up - time.monotonic()))

    def _withdraw(self, job: _Job) -> bool:
        """False if it has already started."""
        with self._changed:
            if job.started:
                return False
            self._waiting.pop(job, None)
        job.timer.cancel()
        return True

    def _check(self, job: _Job) -> None:
        loop = job.answer.get_loop()
        if self._withdraw(job):
            _fail(job, f"A {self._kind} waited {self._limits.wait:g} s for its turn.")
        elif (left := job.started + self._limits.run - time.monotonic()) > 0:
            job.timer = loop.call_later(left, self._check, job)
        elif job in self._running:
            job.deadline.passed = True
            _fail(job, f"A {self._kind} ran for {self._limits.run:g} s without finishing.")
            # Interrupting can block, and it misses a job that is between two statements.
            threading.Thread(target=job.deadline.interrupt, daemon=True).start()
            job.timer = loop.call_later(2, self._check, job)

    def _work(self) -> None:
        while self._run_next():
            pass

    def _run_next(self) -> bool:
        with self._changed:
            while not self._waiting:
                if self._closed:
                    return False
                self._changed.wait()
            job, _ = self._waiting.popitem(last=False)
            if job.answer.cancelled():
                return True
            job.started = time.monotonic()
            self._running.add(job)
        result, failure = None, None
        try:
            result = job.work(job.deadline)
        except BaseException as error:
            failure = error
        with self._changed:
            self._running.remove(job)
        # The caller's loop may have closed.
        with suppress(RuntimeError):
            job.answer.get_loop().call_soon_threadsafe(_finish, job, result, failure)
        return True


def _fail(job: _Job, reason: str) -> None:
    if not job.answer.done():
        job.answer.set_exception(StoreError(reason))


def _finish(job: _Job, result: object, error: BaseException | None) -> None:
    job.timer.cancel()
    if job.answer.done():
        return
    if error is None:
        job.answer.set_result(result)
    elif isinstance(error, StopIteration):
        # A future refuses to carry one, which would leave the caller waiting.
        job.answer.set_exception(RuntimeError("A database job raised StopIteration."))
    else:
        job.answer.set_exception(error)
