"""Logs a run of failures once, however long it lasts."""

import structlog
from redis.exceptions import RedisError

log = structlog.get_logger()


class Outage:
    """Whether one use of Redis is failing, and the log events for its start and its end."""

    def __init__(self, began: str, ended: str) -> None:
        self._began, self._ended = began, ended
        self._is_on = False
        self._surprises: set[type[Exception]] = set()

    def note(self, error: Exception) -> None:
        if isinstance(error, RedisError | OSError):
            if not self._is_on:
                log.warning(self._began, cause=str(error))
        elif type(error) not in self._surprises:
            # A bug needs its traceback, even in the middle of an outage.
            self._surprises.add(type(error))
            log.error(self._began, exc_info=error)
        self._is_on = True

    def end(self) -> None:
        if self._is_on:
            log.info(self._ended)
            self._is_on = False
            self._surprises.clear()
