"""Glicko-2's settings for gin, where luck keeps the range narrow. See docs/ratings.md."""

from undercut.protocol.views import SeatRating
from undercut.site.ratings.glicko import Game, Strength, rested, updated
from undercut.store.ratings import Rating

START = Strength(value=1500.0, deviation=100.0, volatility=0.06)
PERIOD = 7 * 24 * 3600
SETTLED_BELOW = 70.0

UNRATED = Rating(*START)


def seat_rating(rating: Rating | None, today: float) -> SeatRating:
    """A rating grows less sure while its player is away."""
    rating = rating or UNRATED
    away = rested(_strength_of(rating), _periods_since(rating, today))
    deviation = min(away.deviation, START.deviation)
    return SeatRating(round(rating.value, 1), round(deviation, 1), deviation >= SETTLED_BELOW)


def after_game(rating: Rating, rival: SeatRating, won: bool, today: float) -> Rating:
    own = _strength_of(rating)._replace(deviation=seat_rating(rating, today).deviation)
    new = updated(own, [Game(rival.value, rival.deviation, won)], periods=0)
    return rating._replace(**new._asdict(), games=rating.games + 1, played=today)


def _strength_of(rating: Rating) -> Strength:
    return Strength(rating.value, rating.deviation, rating.volatility)


def _periods_since(rating: Rating, today: float) -> float:
    return max(0.0, today - rating.played) / PERIOD
