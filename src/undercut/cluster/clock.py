"""The site's own time, in which every deadline is kept.

It runs only while some node is up, and no machine's clock can move it. So downtime is never
abandonment, and setting a clock forward or back costs nobody a turn.
"""

import time
from collections.abc import Callable

# With no heartbeat stored for this long, the site counts as down and its time stands still.
COASTS_FOR = 60.0
# The most that a live site's latest heartbeat can be behind.
_FRESH = 2.0


class Clock:
    """Follows the latest heartbeat in the database, and counts on from it."""

    def __init__(
        self,
        elapsed: Callable[[], float] = time.monotonic,
        calendar: Callable[[], float] = time.time,
    ) -> None:
        # For lengths of time within this process.
        self.elapsed = elapsed
        # For dates that people read.
        self.calendar = calendar
        self._offset = 0.0
        self._confirmed = float("inf")

    def now(self) -> float:
        return min(self.elapsed() + self._offset, self._confirmed + COASTS_FOR)

    def follow(self, latest: float, written: float) -> float:
        """Given the site's latest heartbeat and its calendar time. Returns how far we jumped."""
        before = self.now()
        now = max(before, latest)
        # We have only just started, or the database has gone back.
        if latest < self._confirmed - COASTS_FOR:
            now = latest + min(max(0.0, self.calendar() - written), _FRESH)
            self._confirmed = now
        self._offset, self._confirmed = now - self.elapsed(), max(self._confirmed, latest)
        return now - before

    def confirm(self, beat: float) -> None:
        """Our own heartbeat has been stored."""
        self._confirmed = beat
