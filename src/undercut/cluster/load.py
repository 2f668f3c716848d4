"""Whether live play is keeping this node busy."""

from time import monotonic, thread_time

# The event loop's share of a core. Grading needs about twice what the play itself took, and a low
# priority doesn't spare the disk, the database or the caches.
_BUSY = 0.25


class Load:
    """For the event loop's own thread."""

    def __init__(self) -> None:
        self.is_busy = False
        self._at, self._used = monotonic(), thread_time()

    def measure(self) -> None:
        """Over the time since the last measurement."""
        now, used = monotonic(), thread_time()
        self.is_busy = used - self._used > _BUSY * (now - self._at)
        self._at, self._used = now, used
