"""What the writer and the reader must agree on."""

from base64 import b32encode
from hashlib import sha256

from undercut.rules.deal import Result
from undercut.rules.match import Match
from undercut.rules.settings import Rules, custom_settings

FORMATS = ("Undercut 1", "Undercut 2")
_FIRST_SETTINGS = {"target", "knock_limit", "gin_bonus", "undercut_bonus", "next_dealer"}
NO_ENTROPY = "-"
# Mail folds lines at about 72 characters, so the stock and the check are split.
DECK_LINES = (
    ("hand 0", slice(0, 10)),
    ("hand 1", slice(10, 20)),
    ("upcard", slice(20, 21)),
    ("stock", slice(21, 37)),
    ("stock", slice(37, 52)),
)
CHECK_WIDTH = 2
CHECKS_A_LINE = 32


def format_for(rules: Rules) -> str:
    """The oldest that can hold the game, so that the most releases can read it."""
    return FORMATS[0] if custom_settings(rules).keys() <= _FIRST_SETTINGS else FORMATS[1]


def check_of(position: int, entry: str) -> str:
    """Lets a move that was altered into another legal one be found on its own line."""
    return b32encode(sha256(f"{position} {entry}".encode()).digest()).decode()[:CHECK_WIDTH].lower()


def result_line(result: Result) -> str:
    if result.winner is None:
        return f"result {result.kind}"
    return f"result {result.kind}, seat {result.winner} scores {result.points}"


def score_lines(match: Match) -> list[str]:
    columns = enumerate(match.hollywood.columns if match.hollywood else (), 1)
    games = ["game {} {} {}".format(number, *column.points) for number, column in columns]
    return [*games, "score {} {}".format(*match.scores)]


def closing_line(winner: int | None, is_tied: bool) -> str:
    if is_tied:
        return "winner none"
    return "unfinished" if winner is None else f"winner {winner}"
