"""Glicko-2, as Mark Glickman describes it. Pure."""

from collections.abc import Callable, Sequence
from math import exp, hypot, log, pi, sqrt
from typing import NamedTuple

# Rating points in one unit of the natural scale.
_SCALE = 400 / log(10)
# How freely volatility may change.
_TAU = 0.5
_CLOSE_ENOUGH = 1e-6


class Strength(NamedTuple):
    """An estimate, its standard error, and how fast the truth is thought to drift."""

    value: float
    deviation: float
    volatility: float


class Game(NamedTuple):
    """A rival's rating, and 1 for a win or 0 for a loss."""

    value: float
    deviation: float
    score: float


def rested(strength: Strength, periods: float) -> Strength:
    drift = _SCALE * strength.volatility * sqrt(periods)
    return strength._replace(deviation=hypot(strength.deviation, drift))


def updated(strength: Strength, games: Sequence[Game], periods: float = 1.0) -> Strength:
    """`periods` have passed since the last update. A part of one lets each game count at once."""
    information = surprise = 0.0
    for game in games:
        weight = 1 / sqrt(1 + 3 * (game.deviation / _SCALE / pi) ** 2)
        expected = 1 / (1 + exp(-weight * (strength.value - game.value) / _SCALE))
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (game.score - expected)
    volatility = _volatility(strength, 1 / information, surprise / information)
    doubt = rested(strength._replace(volatility=volatility), periods).deviation / _SCALE
    variance = 1 / (1 / doubt**2 + information)
    return Strength(
        strength.value + _SCALE * variance * surprise, _SCALE * sqrt(variance), volatility
    )


def _volatility(strength: Strength, variance: float, improvement: float) -> float:
    """The search is over the logarithm of its square."""
    start, spread = log(strength.volatility**2), (strength.deviation / _SCALE) ** 2 + variance
    excess = improvement**2 - spread

    def slope(x: float) -> float:
        return exp(x) * (excess - exp(x)) / (2 * (spread + exp(x)) ** 2) - (x - start) / _TAU**2

    end = log(excess) if excess > 0 else start - _TAU
    while excess <= 0 and slope(end) < 0:
        end -= _TAU
    return exp(_root(slope, start, end) / 2)


def _root(function: Callable[[float], float], kept: float, latest: float) -> float:
    """By the Illinois method, between two points on either side of it."""
    at_kept, at_latest = function(kept), function(latest)
    while abs(latest - kept) > _CLOSE_ENOUGH:
        guess = kept + (kept - latest) * at_kept / (at_latest - at_kept)
        at_guess = function(guess)
        kept, at_kept = (latest, at_latest) if at_guess * at_latest <= 0 else (kept, at_kept / 2)
        latest, at_latest = guess, at_guess
    return kept
