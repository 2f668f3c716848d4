"""Who stands where, worked out afresh from the pairings and their results. Pure."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from undercut.site.tournaments.tournament import Tournament, is_active
from undercut.store.tournaments import Entrant, Pairing, Play

_RULED = {
    "first": (1.0, 0.0),
    "second": (0.0, 1.0),
    "tie": (0.5, 0.5),
    "bye": (1.0, 0.0),
    "walkover": (1.0, 0.0),
    "rest": (0.0, 0.0),
}
MOST_FORFEITS = 2


class Standing(NamedTuple):
    """One line of the standings. Those who are level share a place."""

    place: int
    entrant: Entrant
    # A win or a bye is 1, and a tie a half.
    wins: float
    # For, less against.
    points: int
    games: int
    byes: int


class BestPlay(NamedTuple):
    """One line of the ranking by points given up."""

    entrant: Entrant
    a_deal: float


def shares_of(pairing: Pairing) -> tuple[float, float] | None:
    """What each seat gets in the standings. None while the game is on."""
    if pairing.ruling or pairing.reason is None:
        return _RULED.get(pairing.ruling or "")
    if pairing.winner is None:
        return (0.5, 0.5) if pairing.reason == "score" else (0.0, 0.0)
    return 1.0 - pairing.winner, float(pairing.winner)


def winner_of(pairing: Pairing) -> int | None:
    """A seat."""
    shares = shares_of(pairing) or ()
    return shares.index(1) if 1 in shares else None


def margin_of(pairing: Pairing) -> int:
    """The first seat's lead. Nobody gains points by giving up a game that they were leading."""
    lead, winner = (pairing.score0 or 0) - (pairing.score1 or 0), winner_of(pairing)
    if winner is None or pairing.ruling:
        return 0
    return lead if pairing.reason == "score" or (lead < 0) == winner else 0


def standings_of(tournament: Tournament) -> list[Standing]:
    wins: defaultdict[int, float] = defaultdict(float)
    points, games, byes, paired = Counter[int](), Counter[int](), Counter[int](), set[int]()
    for pairing in tournament.pairings:
        shares, lead = shares_of(pairing), margin_of(pairing)
        byes[pairing.first] += pairing.ruling == "bye"
        for seat, number in enumerate((pairing.first, pairing.second)):
            if number is not None:
                paired.add(number)
                wins[number] += shares[seat] if shares else 0
                points[number] += -lead if seat else lead
                games[number] += bool(shares and pairing.table_id)
    listed = [each for each in tournament.entrants if is_active(each) or each.number in paired]
    places: dict[tuple[float, int], int] = {}
    lines = []
    for index, each in enumerate(
        sorted(listed, key=lambda e: (-wins[e.number], -points[e.number]))
    ):
        score = wins[each.number], points[each.number]
        place = places.setdefault(score, index + 1)
        lines.append(Standing(place, each, *score, games[each.number], byes[each.number]))
    return lines


def absentees(tournament: Tournament) -> list[Entrant]:
    """Those who have forfeited their latest games, and so have most likely gone home."""
    in_a_row, since = Counter[int](), {each.number: each.since for each in tournament.entrants}
    for pairing in tournament.pairings:
        was_left = pairing.reason in ("forfeit", "aborted") and not pairing.ruling
        for seat, number in enumerate((pairing.first, pairing.second)):
            if pairing.table_id and number is not None and pairing.round > since[number]:
                in_a_row[number] = (
                    in_a_row[number] + 1 if was_left and pairing.winner != seat else 0
                )
    return [each for each in tournament.active if in_a_row[each.number] >= MOST_FORFEITS]


def best_play(tournament: Tournament, by_player: Mapping[str, Play]) -> list[BestPlay]:
    """It takes half as many deals as the busiest player's, since a few moves show nothing."""
    graded = [(e, play) for e in tournament.entrants if (play := by_player.get(e.player or ""))]
    enough = max((play.deals for _, play in graded), default=0) / 2
    lines = [BestPlay(e, p.given_up / p.deals) for e, p in graded if p.deals >= enough]
    return sorted(lines, key=lambda line: line.a_deal)
