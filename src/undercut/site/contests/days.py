"""The daily deal's calendar, which turns at midnight UTC. Pure."""

from collections.abc import Set
from datetime import UTC, date, datetime, time, timedelta

_A_DAY = timedelta(days=1)


def day_at(seconds: float) -> date:
    return datetime.fromtimestamp(seconds, UTC).date()


def end_of(day: date) -> float:
    return datetime.combine(day + _A_DAY, time(), UTC).timestamp()


def days_before(day: date, count: int) -> list[date]:
    """The latest first."""
    return [day - back * _A_DAY for back in range(1, count + 1)]


def streak_on(today: date, finished: Set[date]) -> int:
    """Days in a row. It isn't broken until today has gone by unplayed."""
    day, streak = today if today in finished else today - _A_DAY, 0
    while day in finished:
        day, streak = day - _A_DAY, streak + 1
    return streak
