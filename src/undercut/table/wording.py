"""Words for the codes that a table stores."""

from undercut.table.state import Seat

# All that players can say to each other.
PHRASES = {
    "hello": "Hello!",
    "good_luck": "Good luck",
    "nicely_played": "Nicely played",
    "ouch": "Ouch!",
    "back_soon": "Back in a moment",
    "good_game": "Good game",
}


def seat_name(seat: Seat) -> str:
    return "" if seat.vacant else shown_name(seat.name, seat.level)


def shown_name(name: str, level: str | None) -> str:
    """For a seat that was taken. A person's name is empty only once they have deleted it."""
    if level:
        return f"{level.title()} bot"
    return name or "Deleted player"
