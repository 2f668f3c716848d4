"""What a deal is worth in Hollywood, as the ordinary score at which it would be worth the same.

The networks have learnt to play at every ordinary score, and have never seen three games. So each
way that the deal could end is priced by the chance of winning all in all, counting the reach that
a win gains and every bonus. The bot then plays at the score whose prices are nearest to those.
"""

from functools import cache, lru_cache

import numpy as np

from undercut.bots.kernels.compiler import Ints
from undercut.bots.kernels.hollywood import final_leads
from undercut.bots.kernels.stakes import Chances, match_chances, winnings
from undercut.rules.hollywood import Hollywood, Pair
from undercut.rules.settings import Rules

# Before any doubling, and below zero when the rival scores.
_RESULTS = np.array([0, 3, 8, 15, 28, 36, 48, 65, -3, -8, -15, -28, -36, -48, -65])
_FUTURES, _DEALS_AHEAD = 1024, 64
# The networks tell no greater needs apart.
_NEEDS = np.array([*range(1, 30), *range(30, 151, 3)])
# Where the match is as good as decided, this keeps the bot playing for points.
_CHANCE_A_POINT = 1e-5


@lru_cache(4096)
def like_needs(sheet: Hollywood, rules: Rules, multiplier: int) -> Pair:
    """By seat, the points still needed at the ordinary score that is most like this sheet."""
    likeness = _ordinary_shapes(multiplier) @ _shape(prices(sheet, rules, multiplier * _RESULTS))
    first, second = np.unravel_index(likeness.argmax(), likeness.shape)
    return int(_NEEDS[first]), int(_NEEDS[second])


def prices(sheet: Hollywood, rules: Rules, results: Ints) -> Chances:
    """Seat 0's chance of winning after each result, between equal players."""
    start = [
        [*(c.points[seat] for c in sheet.columns), *(c.deals[seat] for c in sheet.columns), reach]
        for seat, reach in enumerate(sheet.reach)
    ]
    terms = [rules.target, rules.match_bonus, rules.deal_bonus, rules.shutout_doubles]
    leads = final_leads(np.array(start, np.int64), np.array(terms, np.int64), results, _futures())
    chances: Chances = np.mean((leads > 0) + _CHANCE_A_POINT * leads, axis=1)
    return chances


@cache
def _futures() -> Ints:
    """Fixed, so that a bot, a hint and a review agree. Each has its mirror, for fairness."""
    chance, odds = np.random.default_rng(0), winnings(0)
    size = (_FUTURES, _DEALS_AHEAD)
    half = chance.choice(len(odds), size, p=odds) * chance.choice([-1, 1], size)
    return np.concatenate([half, -half]).astype(np.int64)


@cache
def _ordinary_shapes(multiplier: int) -> Chances:
    """By seat 0's need, then seat 1's."""
    results = multiplier * _RESULTS
    first = np.maximum(0, _NEEDS[:, None, None] - np.maximum(0, results))
    second = np.maximum(0, _NEEDS[None, :, None] + np.minimum(0, results))
    return _shape(match_chances(0)[first, second])


def _shape(chances: Chances) -> Chances:
    """Without level or scale, neither of which changes the best move."""
    centred = chances - chances.mean(axis=-1, keepdims=True)
    shape: Chances = centred / (np.linalg.norm(centred, axis=-1, keepdims=True) + 1e-12)
    return shape
