"""Logs on standard error: a line of JSON each, or plain text at a terminal."""

import logging
import sys
import traceback

import structlog
from structlog.typing import ExcInfo, Processor


def configure_logs() -> None:
    renderer: Processor = structlog.processors.JSONRenderer()
    if sys.stderr.isatty():
        renderer = structlog.dev.ConsoleRenderer(exception_formatter=structlog.dev.plain_traceback)
    shared: list[Processor] = [
        structlog.stdlib.add_log_level,
        structlog.processors.TimeStamper("iso"),
        structlog.processors.ExceptionRenderer(_discreet_traceback),
    ]
    # The standard library's handler shrugs off a full disk, where a plain write would raise.
    handler = logging.StreamHandler()
    handler.setFormatter(structlog.stdlib.ProcessorFormatter(renderer, foreign_pre_chain=shared))
    logging.basicConfig(handlers=[handler], level=logging.WARNING)
    logging.getLogger("undercut").setLevel(logging.WARNING if sys.stderr.isatty() else logging.INFO)
    structlog.configure(
        [
            structlog.stdlib.filter_by_level,
            *shared,
            structlog.stdlib.ProcessorFormatter.wrap_for_formatter,
        ],
        logger_factory=structlog.stdlib.LoggerFactory(),
    )


def _discreet_traceback(exc_info: ExcInfo) -> str:
    """Types and lines of code only. Messages and variables can hold cards, names and tokens."""
    return "\n".join(_described(exc_info[1], depth=10))


def _described(error: BaseException, depth: int) -> list[str]:
    cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    earlier = [*error.exceptions] if isinstance(error, BaseExceptionGroup) else [cause]
    lines = [line for each in earlier if each and depth for line in _described(each, depth - 1)]
    frames = "".join(traceback.format_tb(error.__traceback__))
    reason = f": {error.strerror}" if isinstance(error, OSError) and error.strerror else ""
    return [*lines, f"Traceback (most recent call last):\n{frames}{type(error).__name__}{reason}"]
