"""What a run of matches comes to."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from undercut.arena.interval import paired_interval
from undercut.arena.referee import PlayedMatch
from undercut.arena.terms import Terms
from undercut.rules.settings import Length, write_rules


class Report(NamedTuple):
    """The fields of `undercut arena --json`. Each two-part figure but `ci95` is A's, then B's."""

    bots: tuple[str, str]
    rules: str
    length: Length
    seed: int
    matches: int
    wins: int
    losses: int
    ties: int
    unfinished: int
    win_rate: float
    ci95: tuple[float, float]
    ms_per_move: tuple[float, float]
    deals: int
    # Shares of all deals, by who scored. With `dead_rate`, they add up to 1.
    knock_rate: tuple[float, float]
    gin_rate: tuple[float, float]
    undercut_rate: tuple[float, float]
    dead_rate: float
    points_per_deal: tuple[float, float]
    forfeits: tuple[int, int]
    incidents: list[str]


def report_on(terms: Terms, matches: Iterable[PlayedMatch]) -> Report:
    played = sorted(matches, key=lambda match: match.number)
    results = [result for match in played for result in match.results]
    winners = Counter(match.winner for match in played)
    ties = sum(match.is_tied for match in played)
    forfeits = Counter(match.forfeited_by for match in played)
    endings = Counter((result.kind.removeprefix("big_"), result.winner) for result in results)
    deals = max(1, len(results))

    def rates(kind: str) -> tuple[float, float]:
        return endings[kind, 0] / deals, endings[kind, 1] / deals

    def points(side: int) -> float:
        return sum(result.points for result in results if result.winner == side) / deals

    def milliseconds(side: int) -> float:
        moves = sum(match.moves[side] for match in played)
        return round(1000 * sum(match.seconds[side] for match in played) / max(1, moves), 4)

    return Report(
        bots=terms.names,
        rules=write_rules(terms.rules),
        length=terms.rules.length,
        seed=terms.seed,
        matches=len(played),
        wins=winners[0],
        losses=winners[1],
        ties=ties,
        unfinished=winners[None] - ties,
        win_rate=winners[0] / len(played),
        ci95=paired_interval([match.winner == 0 for match in played]),
        ms_per_move=(milliseconds(0), milliseconds(1)),
        deals=len(results),
        knock_rate=rates("knock"),
        gin_rate=rates("gin"),
        undercut_rate=rates("undercut"),
        dead_rate=endings["dead", None] / deals,
        points_per_deal=(points(0), points(1)),
        forfeits=(forfeits[0], forfeits[1]),
        incidents=[match.incident for match in played if match.incident],
    )
