"""What the pages around a table call its two players."""

import re
from unicodedata import normalize

from undercut.bots.levels import BOT_NAMES
from undercut.table.state import Seat
from undercut.table.tags import plain_name, tag_of
from undercut.table.wording import seat_name


def names_of(first: Seat, second: Seat) -> tuple[str, str]:
    """By seat, and never the same twice. A vacant seat's is empty."""
    one, other = _name_of(first), _name_of(second)
    if one and plain_name(one) == plain_name(other):
        if first.person and second.person and tag_of(first.person) != tag_of(second.person):
            return f"{one} #{tag_of(first.person)}", f"{other} #{tag_of(second.person)}"
        return f"{one} (seat 1)", f"{other} (seat 2)"
    return one, other


def _name_of(seat: Seat) -> str:
    if seat.level:
        return f"{BOT_NAMES[seat.level]} · {seat.level.title()} bot"
    name = seat_name(seat)
    # It mustn't be taken for the reader.
    is_you = re.fullmatch(r"[\W\d_]*you[\W\d_]*", normalize("NFKC", name), re.IGNORECASE)
    return f"Player “{name}”" if is_you else name
