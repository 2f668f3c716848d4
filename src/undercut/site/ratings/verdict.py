"""What a finished rated game means for each player. Pure."""

from typing import Literal, NamedTuple

from undercut.protocol.views import SeatRating
from undercut.store.ratings import Rating
from undercut.table.rated import CLAIM_AFTER
from undercut.table.state import Table

Unrated = Literal["not_played", "outage", "stand_in"]

_FIRST_WAIT, _LONGEST_WAIT = 60.0, 1800.0
# After this long without one, the count of abandoned games starts again.
_FORGIVEN_AFTER = 24 * 3600


class Verdict(NamedTuple):
    """For one seat."""

    # None if their rating is to change.
    unrated: Unrated | None
    rival: SeatRating | None
    has_abandoned: bool


def verdict_for(table: Table, seat: int, rival: SeatRating | None) -> Verdict:
    assert table.ending
    own = table.conduct[seat]
    # The stand-in finished the game for them, and not for a moment's lapse.
    cover = table.seats[seat].cover
    is_gone = table.ending.reason == "score" and (
        cover == "away" or (cover and own.covered_for >= CLAIM_AFTER)
    )
    has_abandoned = table.ending.abandoned == seat or (bool(is_gone) and not own.was_cut_off)
    return Verdict(why_unrated(table, seat), rival, has_abandoned)


def why_unrated(table: Table, seat: int) -> Unrated | None:
    ending = table.ending
    if ending is None or ending.winner is None or not all(each.moves for each in table.conduct):
        return "not_played"
    winner, loser = table.conduct[ending.winner], table.conduct[1 - ending.winner]
    if loser.was_cut_off and ending.reason == "score":
        return "outage"
    is_helped = 4 * winner.stand_in_moves > winner.moves + winner.stand_in_moves
    # Leaving never saves a rating, whoever played for the rival.
    return "stand_in" if is_helped and ending.abandoned != seat else None


def after_abandoning(rating: Rating, now: float) -> Rating:
    """The first time costs nothing. Then the wait doubles."""
    earlier = rating.strikes if now < rating.barred_until + _FORGIVEN_AFTER else 0
    wait = min(_FIRST_WAIT * 2 ** min(earlier - 1, 10), _LONGEST_WAIT) if earlier else 0.0
    return rating._replace(strikes=earlier + 1, barred_until=now + wait)


def after_staying(rating: Rating) -> Rating:
    return rating._replace(strikes=max(0, rating.strikes - 1))
