"""A 95% interval for a win rate, when matches come in pairs that share their cards.

The win rate is (1 + lead) / 2, where the lead is the share of pairs won twice less the share
lost twice. That is a difference of paired proportions, so Tango's score interval applies.
Unlike mean ± 1.96 standard errors, it keeps its width when every pair ends the same way.
"""

from collections.abc import Sequence
from math import sqrt

_Z = 1.959964


def paired_interval(won: Sequence[bool]) -> tuple[float, float]:
    """`won` is in match order. An odd match at the end counts as half a pair."""
    pairs = [won[start : start + 2] for start in range(0, len(won), 2)]
    swept = sum(len(pair) for pair in pairs if all(pair)) / 2
    lost = sum(len(pair) for pair in pairs if not any(pair)) / 2
    count = len(won) / 2
    return (1 - _most_lead(lost, swept, count)) / 2, (1 + _most_lead(swept, lost, count)) / 2


def _most_lead(swept: float, lost: float, pairs: float) -> float:
    plausible, too_high = (swept - lost) / pairs, 1.0
    for _ in range(50):
        lead = (plausible + too_high) / 2
        if pairs * lead - (swept - lost) > _Z * _spread(swept, lost, pairs, lead):
            too_high = lead
        else:
            plausible = lead
    return too_high


def _spread(swept: float, lost: float, pairs: float, lead: float) -> float:
    """The standard deviation of `swept - lost`, if the true lead were `lead`."""
    linear = (2 * pairs - swept + lost) * lead - swept - lost
    root = sqrt(max(0, linear**2 + 8 * pairs * lost * lead * (1 - lead)))
    likeliest_lost_share = (root - linear) / (4 * pairs)
    return sqrt(max(0, pairs * (2 * likeliest_lost_share + lead * (1 - lead))))
