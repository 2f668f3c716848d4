"""Does the work that commits leave behind: at once here, or else soon on any node."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from undercut.cluster.clock import Clock
from undercut.cluster.problems import abridged
from undercut.cluster.supervisor import Supervisor, attempt
from undercut.store.follow_ups import FollowUp, FollowUps

# It may run more than once, on two nodes at a time, and must strike the job off itself.
Handler = Callable[[FollowUp], Awaitable[None]]

SWEEP_EVERY = 1.0
# How long the node that stored a job has it to itself.
_HEAD_START = 3.0
_DEADLINE = 300.0
_LONGEST_PAUSE = 3600.0
# The rest wait their turn in the database.
_MOST_AT_ONCE = 50


class FollowUpRunner:
    """A job that fails is tried again, ever less often, and holds up no other."""

    def __init__(self, stored: FollowUps, supervisor: Supervisor, clock: Clock) -> None:
        self._stored = stored
        self._supervisor = supervisor
        self._clock = clock
        self._handlers: dict[str, Handler] = {}
        self._running: dict[tuple[str, str], asyncio.Task[bool]] = {}

    def handle(self, kind: str, handler: Handler) -> None:
        self._handlers[kind] = handler

    def planned(self, kind: str, subject: str, details: str = "") -> FollowUp:
        """To be stored in the commit that causes it, and then passed to `start`."""
        return FollowUp(kind, subject, details, self._clock.now() + _HEAD_START)

    def start(self, job: FollowUp) -> None:
        key = job.kind, job.subject
        if key not in self._running and len(self._running) < _MOST_AT_ONCE:
            task = self._supervisor.spawn("follow_up", self._run(job), 2 * _DEADLINE)
            self._running[key] = task
            task.add_done_callback(lambda _: self._running.pop(key))

    async def hasten(self, kind: str, subjects: Sequence[str], seconds: float) -> bool:
        """For a request whose answer should show these jobs' effect. True if all are done."""
        jobs = await self._stored.pending(kind, subjects)
        if not jobs:
            return True
        for job in jobs:
            self.start(job)
        if tasks := [task for job in jobs if (task := self._running.get((kind, job.subject)))]:
            await asyncio.wait(tasks, timeout=seconds)
        return not await self._stored.pending(kind, subjects)

    async def sweep(self) -> None:
        for job in await self._stored.due(self._clock.now(), _MOST_AT_ONCE):
            self.start(job)

    async def _run(self, job: FollowUp) -> None:
        if not await attempt(job.kind, self._do(job), _DEADLINE, subject=abridged(job.subject)):
            pause = min(2.0 ** min(job.failures, 20), _LONGEST_PAUSE)
            await self._stored.postpone(job, self._clock.now() + pause)

    async def _do(self, job: FollowUp) -> None:
        await self._handlers[job.kind](job)
