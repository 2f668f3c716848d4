"""What is kept of a game. It holds the real decks, so it depends on no generator and no bot."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from undercut.rules.cards import card_named
from undercut.rules.deal import Deal, start_deal
from undercut.rules.match import Match, start_match
from undercut.rules.moves import Move, move_named
from undercut.rules.settings import Rules

STAND_IN = "stand-in"
HINTED = "hint"


@dataclass(frozen=True, slots=True)
class DealRecord:
    dealer: int
    secret: str
    entropy: tuple[str, str]
    # 52 cards with spaces between.
    deck: str
    # Each is a seat, a move and perhaps a mark: `1 discard KS (stand-in)`.
    moves: tuple[str, ...] = ()

    def start(self, rules: Rules) -> Deal:
        return start_deal(rules, [card_named(text) for text in self.deck.split()], self.dealer)

    def entries(self, first: int = 0) -> Iterator["Entry"]:
        for line in self.moves[first:]:
            move, _, mark = line[2:].partition(" (")
            yield Entry(int(line[0]), move_named(move), mark[:-1])

    def positions(self, rules: Rules) -> list[Deal]:
        """The deal as dealt, then after each move."""
        positions = [self.start(rules)]
        for entry in self.entries():
            positions.append(positions[-1].play(entry.seat, entry.move))
        return positions

    def continues(self, earlier: "DealRecord") -> bool:
        so_far = self.moves[: len(earlier.moves)]
        return (self.dealer, self.deck, so_far) == (earlier.dealer, earlier.deck, earlier.moves)

    def followed_by(self, entry: "Entry") -> "DealRecord":
        moves = (*self.moves, str(entry))
        return DealRecord(self.dealer, self.secret, self.entropy, self.deck, moves)


class Entry(NamedTuple):
    seat: int
    move: Move
    mark: str = ""

    def __str__(self) -> str:
        line = f"{self.seat} {self.move.text}"
        return f"{line} ({self.mark})" if self.mark else line


class GameRecord(NamedTuple):
    rules: Rules
    names: tuple[str, str]
    # A bot's level, or "" for a person.
    levels: tuple[str, str]
    # Only deals that have ended. The last may have ended by resignation, without a result.
    deals: tuple[DealRecord, ...]
    resigned: int | None = None
    date: str = ""
    # That seat didn't resign, but lost by forfeit.
    is_forfeit: bool = False

    def replayed(self) -> Iterator["ReplayedDeal"]:
        match = start_match(self.rules, 0)
        for number, record in enumerate(self.deals, 1):
            positions, before = record.positions(self.rules), match._replace(dealer=record.dealer)
            match = before.after(positions[-1].result) if positions[-1].result else before
            yield ReplayedDeal(number, record, positions, before, match)

    def winner(self, match: Match) -> int | None:
        return match.winner if self.resigned is None else 1 - self.resigned


class ReplayedDeal(NamedTuple):
    number: int
    record: DealRecord
    positions: list[Deal]
    before: Match
    after: Match
