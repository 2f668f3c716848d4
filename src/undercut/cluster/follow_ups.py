"""Does the work that commits leave behind: at once here, or else soon on any node."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from undercut.cluster.clock import Clock
from undercut.cluster.load import Load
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
# How long other nodes leave a slow job to the one that took it up, which may have died.
_CLAIM = 20.0


class FollowUpRunner:
    """A job that fails is tried again, ever less often, and holds up no other.

    Slow jobs have a lane of their own. A node runs one of them at a time, the longest due first,
    unless someone is waiting for another. A busy node runs only those that someone is waiting for.
    """

    def __init__(self, stored: FollowUps, supervisor: Supervisor, clock: Clock) -> None:
        self._stored = stored
        self._supervisor = supervisor
        self._clock = clock
        self._handlers: dict[str, Handler] = {}
        self._running: dict[tuple[str, str], asyncio.Task[bool]] = {}
        self._slow_kinds: set[str] = set()
        # The slow job whose turn it is, and those that people are waiting for.
        self._lane: dict[tuple[str, str], asyncio.Task[bool]] = {}
        self._turn = asyncio.Lock()
        self._load = Load()

    def handle(self, kind: str, handler: Handler, *, slow: bool = False) -> None:
        """A slow job takes a worker for a second or so. It waits until it is due, or hastened."""
        self._handlers[kind] = handler
        if slow:
            self._slow_kinds.add(kind)

    def planned(self, kind: str, subject: str, details: str = "") -> FollowUp:
        """To be stored in the commit that causes it, and then passed to `start`."""
        return FollowUp(kind, subject, details, self._clock.now() + _HEAD_START)

    def start(self, job: FollowUp) -> None:
        key = job.kind, job.subject
        if job.kind in self._slow_kinds:
            return
        if key not in self._running and len(self._running) < _MOST_AT_ONCE:
            task = self._supervisor.spawn("follow_up", self._run(job), 2 * _DEADLINE)
            self._running[key] = task
            task.add_done_callback(lambda _: self._running.pop(key))

    def start_if_due(self, job: FollowUp) -> None:
        """For a job that may have been put off on purpose."""
        if job.due <= self._clock.now() + _HEAD_START:
            self.start(job)

    async def pending(self, kind: str, subjects: Sequence[str]) -> list[FollowUp]:
        return await self._stored.pending(kind, subjects)

    async def hasten(
        self, kind: str, subjects: Sequence[str], seconds: float, most: int | None = None
    ) -> bool:
        """For a request whose answer should show these jobs' effect. True if all are done.

        With `most`, it starts only the first so many that are waiting.
        """
        jobs = await self._stored.pending(kind, subjects)
        if not jobs:
            return True
        jobs.sort(key=lambda job: subjects.index(job.subject))
        if runs := [run for job in jobs[:most] if (run := self._start_now(job))]:
            await asyncio.wait(runs, timeout=seconds)
        return not await self._stored.pending(kind, subjects)

    async def sweep(self) -> None:
        self._load.measure()
        for job in await self._stored.due(self._clock.now(), _MOST_AT_ONCE, but=self._slow_kinds):
            self.start(job)
        if not self._lane:
            await self._fill_lane()

    def _start_now(self, job: FollowUp) -> asyncio.Task[bool] | None:
        if job.kind not in self._slow_kinds:
            self.start(job)
            return self._running.get((job.kind, job.subject))
        # Asking again and again mustn't keep the lane busy with a job that fails.
        is_resting = job.failures and job.due > self._clock.now()
        return None if is_resting else self._enter_lane(job)

    async def _fill_lane(self) -> None:
        if self._load.is_busy:
            return
        if job := await self._stored.next_due(self._clock.now(), self._slow_kinds):
            self._enter_lane(job)

    def _enter_lane(self, job: FollowUp) -> asyncio.Task[bool] | None:
        key = job.kind, job.subject
        if key not in self._lane and len(self._lane) < _MOST_AT_ONCE:
            work = self._run_in_lane(job)
            self._lane[key] = self._supervisor.spawn("follow_up", work, _MOST_AT_ONCE * _DEADLINE)
        return self._lane.get(key)

    async def _run_in_lane(self, job: FollowUp) -> None:
        try:
            async with self._turn:
                if await self._stored.claim(job, self._clock.now() + _CLAIM):
                    await self._run(job)
        finally:
            del self._lane[job.kind, job.subject]
        if not self._lane:
            await self._fill_lane()

    async def _run(self, job: FollowUp) -> None:
        if not await attempt(job.kind, self._do(job), _DEADLINE, subject=abridged(job.subject)):
            pause = min(2.0 ** min(job.failures, 20), _LONGEST_PAUSE)
            await self._stored.postpone(job, self._clock.now() + pause)

    async def _do(self, job: FollowUp) -> None:
        await self._handlers[job.kind](job)
