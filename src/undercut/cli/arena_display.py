"""How the arena looks to a person: a progress bar, then a few columns of figures."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from undercut.arena.referee import PlayedMatch
from undercut.arena.report import Report

_MOST_INCIDENTS_SHOWN = 10


@contextmanager
def progress_shown(matches: int) -> Iterator[Callable[[PlayedMatch], None]]:
    """Incidents are shown as they happen, so that a hopeless run can be stopped early."""
    console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)
    columns = (BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), "{task.description}")
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    task = bar.add_task("", total=matches)
    seen = Counter[str]()

    def advance(match: PlayedMatch) -> None:
        seen.update(matches=1, wins=match.winner == 0, incidents=bool(match.incident))
        bar.update(task, advance=1, description=f"A has won {seen['wins'] / seen['matches']:.1%}")
        if match.incident and seen["incidents"] <= _MOST_INCIDENTS_SHOWN:
            console.print(match.incident)
        elif match.incident and seen["incidents"] == _MOST_INCIDENTS_SHOWN + 1:
            console.print("More matches ended early. --json lists them all.")

    with bar:
        yield advance


def report_as_text(report: Report) -> str:
    low, high = report.ci95
    rows = [
        ("", ("A", "B"), ""),
        ("Matches won", (report.wins, report.losses), ","),
        ("Deals won by a knock", report.knock_rate, ".1%"),
        ("Deals won by gin", report.gin_rate, ".1%"),
        ("Deals won by undercut", report.undercut_rate, ".1%"),
        ("Points a deal", report.points_per_deal, ".2f"),
        ("ms a move", report.ms_per_move, ".3f"),
        ("Forfeits", report.forfeits, ","),
    ]
    lines = [
        f"A: {report.bots[0]}",
        f"B: {report.bots[1]}",
        f"Rules: {report.rules}. Length: {report.length}. Seed: {report.seed}.",
        "",
        *(f"{label:<22}{a:>9{form}}{b:>9{form}}" for label, (a, b), form in rows),
        "",
        f"Deals: {report.deals:,}, with {report.dead_rate:.1%} dead.",
        *([f"Tied matches: {report.ties:,}."] if report.ties else []),
        *([f"Unfinished matches: {report.unfinished:,}."] if report.unfinished else []),
        f"A won {report.wins:,} of {report.matches:,}: {report.win_rate:.1%} "
        f"(95% interval {low:.1%} to {high:.1%}).",
    ]
    return "\n".join(lines)
