"""The rivals that the reader trains against: three families, with habits drawn at random."""

from typing import NamedTuple

import numpy as np

from undercut.bots.kernels.habits import RivalHabits


class Style(NamedTuple):
    """How one rival plays. Amounts are in points of deadwood, or for a planner of score."""

    # A planner scores its options with a network. The others go by the next six numbers.
    plans: float = 0
    # The worth of each out of a loose card, which is gone after `patience` turns.
    hope: float = 0
    patience: float = 40
    # From 0 to 1: how far it counts loose cards instead of their points, as if playing for gin.
    gin_seeking: float = 0
    caution: float = 0
    counts_cards: float = 1
    # What an upcard that melds nothing must save, and whether allowing a knock is enough.
    least_grab: float = 99
    grabs_to_knock: float = 0
    # The noise in each judgement.
    slips: float = 0
    # It knocks with up to `early_limit` before its turn `limit_turn`, then up to `late_limit`.
    early_limit: float = 10
    late_limit: float = 10
    limit_turn: float = 0
    # A planner may weigh each knock instead, leaning by so much.
    judges_knocks: float = 0
    knock_bias: float = 0


GREEDY_SHARE, PLANNER_SHARE = 0.30, 0.32
# The chances that between two deals a rival changes how it knocks, or changes altogether.
_NEW_KNOCKING, _NEW_PLANNER_KNOCKING, _NEW_STYLE = 0.02, 0.10, 0.015
_GREEDY_HOPE, _GREEDY_SLIPS = 0.25, 0.6


def random_style(chance: np.random.Generator) -> Style:
    family, between = chance.random(), chance.uniform
    if family < PLANNER_SHARE:
        slips = between(0.15, 0.5) if chance.random() < 0.6 else between(0.5, 2)
        return _with_knocking(Style(plans=1, slips=slips), chance)
    style = Style(
        counts_cards=chance.random() < 0.7,
        least_grab=99 if chance.random() < 0.65 else between(2, 9),
        grabs_to_knock=chance.random() < 0.5,
    )
    if family < PLANNER_SHARE + GREEDY_SHARE:
        style = style._replace(
            hope=between(0, _GREEDY_HOPE) * (chance.random() < 0.4),
            slips=_GREEDY_SLIPS * between(0.2, 1) ** 2,
        )
    else:
        style = style._replace(
            hope=0.3 + 4 * chance.random() ** 2.5,
            patience=between(5, 14) if chance.random() < 0.5 else between(14, 40),
            gin_seeking=between(0, 0.8) * (chance.random() < 0.35),
            caution=between(1, 9) * (chance.random() < 0.65),
            slips=0.1 + 4.5 * chance.random() ** 3,
        )
    return _with_knocking(style, chance)


def style_for_next_deal(style: Style, chance: np.random.Generator) -> Style:
    if chance.random() < _NEW_STYLE:
        return random_style(chance)
    if chance.random() < (_NEW_PLANNER_KNOCKING if style.plans else _NEW_KNOCKING):
        return _with_knocking(style, chance)
    return style


def habits_of(style: Style) -> RivalHabits:
    """What a perfect reading would say."""
    early, midway, late = (
        (style.early_limit if turn < style.limit_turn else style.late_limit) / 10
        for turn in (3, 6, 10)
    )
    return RivalHabits(
        plans=style.plans,
        judges_knocks=style.judges_knocks,
        is_greedy=_is_greedy(style),
        hope=0.4 if style.plans else min(1, style.hope / 3),
        caution=0.7 if style.plans else style.caution / 9,
        slips=min(1, style.slips / 4),
        grabs=max(0, 1 - style.least_grab / 12),
        knocks_early=early,
        knocks_midway=midway,
        knocks_late=late,
    )


def family_of(style: Style) -> str:
    return "planner" if style.plans else "greedy" if _is_greedy(style) else "thumb"


def _is_greedy(style: Style) -> bool:
    return not style.plans and style.hope <= _GREEDY_HOPE


def _with_knocking(style: Style, chance: np.random.Generator) -> Style:
    style = style._replace(early_limit=10, late_limit=10, limit_turn=0, judges_knocks=0)
    if style.plans and chance.random() < 0.58:
        # The limits are only for `habits_of`: they are roughly how a strong player knocks.
        return style._replace(
            judges_knocks=1, knock_bias=chance.normal(0, 1.2), late_limit=1, limit_turn=5
        )
    if chance.random() < (0.8 if _is_greedy(style) else 0.55 if style.plans else 0.45):
        return style
    late = 0 if chance.random() < 0.55 else int(chance.integers(1, 9))
    return style._replace(late_limit=late, limit_turn=int(chance.integers(0, 9)))
