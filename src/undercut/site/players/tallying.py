"""What one finished game adds to each player's totals."""

from collections import Counter
from collections.abc import Sequence

from undercut.rules.deal import Result
from undercut.store.tallies import Tally
from undercut.table.state import Seat
from undercut.table.tags import person_key

# The kind of follow-up that counts a game.
TALLY_JOB = "tally"


def tally_for(seat: int, winner: int | None, results: Sequence[Result]) -> Tally:
    wins = Counter(result.kind for result in results if result.winner == seat)
    return Tally(
        won=int(winner == seat),
        lost=int(winner == 1 - seat),
        tied=int(winner is None),
        deals=len(results),
        gins=wins["gin"] + wins["big_gin"],
        knocks=wins["knock"],
        undercuts=wins["undercut"],
    )


def rival_key(rival: Seat) -> str:
    return rival.level or person_key(str(rival.player))
