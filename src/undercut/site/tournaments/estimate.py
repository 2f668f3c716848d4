"""About how long a tournament takes. Pure, and no more than a guide: docs/tournaments.md."""

from undercut.rules.settings import Rules

_TURNS_A_DEAL = 14
# Seconds.
_LIVE_TURN, _SLOW_TURN = 10, 6 * 3600
_SHOWDOWN, _CHANGING_TABLES = 30, 90
# A round lasts as long as its slowest table.
_SLOWEST = 1.3
_POINTS_A_DEAL, _HOLLYWOOD = 13, 1.5


def seconds_a_round(rules: Rules, is_slow: bool) -> float:
    deals: float = rules.deals or 1
    if rules.goal:
        deals = rules.goal / _POINTS_A_DEAL * (_HOLLYWOOD if rules.hollywood else 1)
    a_deal = _TURNS_A_DEAL * (_SLOW_TURN if is_slow else _LIVE_TURN) + _SHOWDOWN
    return _SLOWEST * deals * a_deal + _CHANGING_TABLES
