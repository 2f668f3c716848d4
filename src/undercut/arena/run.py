"""The arena as one function, for the command line and for benchmarks."""

from collections.abc import Callable

from undercut.arena.contestants import check_name
from undercut.arena.pool import play_matches, usable_cores
from undercut.arena.referee import PlayedMatch
from undercut.arena.report import Report, report_on
from undercut.arena.terms import DEFAULT_STARTUP, DEFAULT_TIMEOUT, Terms
from undercut.rules.errors import MalformedError
from undercut.rules.settings import STANDARD, Rules


def run_arena(
    a: str,
    b: str,
    matches: int,
    *,
    seed: int = 0,
    rules: Rules = STANDARD,
    jobs: int | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    startup: float = DEFAULT_STARTUP,
    showdowns: bool = False,
    on_match: Callable[[PlayedMatch], object] | None = None,
) -> Report:
    """Workers are spawned, so a script must call this under `if __name__ == "__main__"`."""
    check_name(a)
    check_name(b)
    if matches < 1:
        raise MalformedError(f"matches must be 1 or more, not {matches}.")
    if jobs is not None and jobs < 1:
        raise MalformedError(f"jobs must be 1 or more, not {jobs}.")
    if not timeout > 0:
        raise MalformedError(f"timeout must be more than 0 seconds, not {timeout:g}.")
    if not startup >= 0:
        raise MalformedError(f"startup must be 0 seconds or more, not {startup:g}.")
    terms = Terms((a, b), matches, seed, rules, timeout, startup, showdowns)
    played: list[PlayedMatch] = []

    def collect(match: PlayedMatch) -> None:
        played.append(match)
        if on_match:
            on_match(match)

    play_matches(terms, min(jobs or usable_cores(), matches), collect)
    return report_on(terms, played)
