"""What is to be played. Each deck and each bot's seed follows from this alone."""

from random import Random
from typing import NamedTuple

from undercut.rules.cards import DECK, Card
from undercut.rules.settings import Rules

EXEC = "exec:"
DEFAULT_TIMEOUT = 10.0
DEFAULT_STARTUP = 30.0
# Two bots that never knock would otherwise play for ever.
MAX_DEAD_DEALS = 200


class Terms(NamedTuple):
    """A run's settings. Matches 2n and 2n + 1 are a pair: all is the same but who sits where."""

    names: tuple[str, str]
    matches: int
    seed: int
    rules: Rules
    timeout: float = DEFAULT_TIMEOUT
    startup: float = DEFAULT_STARTUP
    showdowns: bool = False

    def seat_of_a(self, match: int) -> int:
        return match % 2

    def first_dealer(self, match: int) -> int:
        return self._chance(match, "dealer").getrandbits(1)

    def deck(self, match: int, deal: int) -> list[Card]:
        return self._chance(match, f"deal {deal}").sample(DECK, len(DECK))

    def bot_seed(self, match: int, seat: int) -> int:
        return self._chance(match, f"seat {seat}").getrandbits(31)

    def _chance(self, match: int, purpose: str) -> Random:
        return Random(f"{self.seed} {match // 2} {purpose}")
