"""Showdowns and the score sheet, as pages are sent them."""

from undercut.protocol.views import Outcome, SheetLine, Spread
from undercut.rules.cards import CardSet, cards_in, texts
from undercut.rules.deal import Result
from undercut.rules.hollywood import Hollywood
from undercut.rules.match import Match
from undercut.rules.melds import Arrangement, best_arrangement
from undercut.rules.showdown import Showdown


def outcome_of(result: Result, hands: tuple[CardSet, CardSet], shown: Showdown | None) -> Outcome:
    if shown:
        spreads = [shown.knocker, shown.defender][:: -1 if result.knocker else 1]
    else:
        spreads = [best_arrangement(hand) for hand in hands]
    return Outcome(
        *result,
        hands=[texts(cards_in(hand)) for hand in hands],
        spreads=[spread_of(arrangement) for arrangement in spreads],
        layoffs=[texts(cards) for cards in shown.layoffs] if shown else [],
        bonus=shown.bonus if shown else 0,
        multiplier=shown.multiplier if shown else 1,
    )


def spread_of(arrangement: Arrangement) -> Spread:
    melds, loose, deadwood = arrangement
    return Spread([texts(meld) for meld in melds], texts(loose), deadwood)


def sheet_of(match: Match) -> list[SheetLine]:
    lines, sheet = [], Hollywood()
    for kind, _, winner, points in match.results:
        lines.append(line := SheetLine(kind, winner, points))
        if match.hollywood and winner is not None:
            line.games = tuple(sheet.games_for(winner, match.rules.target))
            sheet = sheet.after(winner, points, match.rules.target)
    return lines + [
        SheetLine(kind, seat, points, () if game is None else (game,))
        for kind, seat, points, game in match.bonuses
    ]
