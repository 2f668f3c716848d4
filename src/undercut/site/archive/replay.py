"""A game as the replay page needs it, so that the page needs no rules."""

from msgspec import Struct

from undercut.protocol.outcomes import outcome_of, spread_of
from undercut.protocol.views import Outcome, Spread
from undercut.records.game import GameRecord, ReplayedDeal
from undercut.rules.melds import best_arrangement
from undercut.rules.wording import rules_title


class Position(Struct):
    """Both hands and the stock, at one moment."""

    spreads: list[Spread]
    stock: int


class DealReplay(Struct):
    """One deal, move by move."""

    first_upcard: str
    log: list[str]
    marks: list[str]
    # As dealt, then after each move.
    positions: list[Position]
    result: Outcome | None
    # Before and after.
    scores: list[list[int]]


class Replay(Struct):
    """A whole game."""

    names: list[str]
    rules: str
    deals: list[DealReplay]
    winner: int | None


def replay_of(game: GameRecord) -> Replay:
    deals = list(game.replayed())
    winner = game.winner(deals[-1].after) if deals else None
    return Replay(list(game.names), rules_title(game.rules), [_deal(d) for d in deals], winner)


def _deal(deal: ReplayedDeal) -> DealReplay:
    end = deal.positions[-1]
    return DealReplay(
        end.first_upcard.text,
        [action.text for action in end.log],
        [entry.mark for entry in deal.record.entries()],
        [
            Position([spread_of(best_arrangement(hand)) for hand in each.hands], each.stock)
            for each in deal.positions
        ],
        outcome_of(end.result, end.hands, end.showdown) if end.result else None,
        [list(deal.before.scores), list(deal.after.scores)],
    )
