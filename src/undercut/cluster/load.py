"""Whether live play is keeping this node busy."""

from time import monotonic, thread_time

# The event loop's share of a core. Grading needs about twice what the play itself took, and a low
# priority doesn't spare the disk, the database or the caches.
_BUSY = 0.25


class Load:
    """For the event loop's own thread."""

    def __init__(self) -> None:
        self.is_busy = False
        self._since = monotonic(), thread_time()

    def measure(self) -> None:
        """Over the time since the last measurement."""
        (started, used), self._since = self._since, (monotonic(), thread_time())
        self.is_busy = self._since[1] - used > _BUSY * (self._since[0] - started)
