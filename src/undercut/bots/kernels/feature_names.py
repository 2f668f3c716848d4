"""The names and the order of an option's features. Trained weights depend on that order.

A group has 15 fields at most, since Numba can't compile a call with more keywords.
"""

from typing import NamedTuple

from undercut.bots.kernels.draws import THRESHOLDS
from undercut.bots.kernels.offsets import Offsets

LOOSE_SLOTS = 6
STOCK_THRESHOLDS = (3, 4, 5, 6, 8, 12, 16, 20, 24, 27)


class Hand(NamedTuple):
    """The cards that an option keeps."""

    deadwood: float
    low_deadwood: float
    best_nine: float
    low_best_nine: float
    loose_cards: float
    is_gin: float
    within_1: float
    within_3: float
    within_6: float
    within_10: float
    within_15: float
    nine_melded: float
    one_loose: float
    two_loose: float


class Draws(NamedTuple):
    """What the next draw, and the next two, may do for those cards."""

    drop: float
    melding_drop: float
    new_meld: float
    extension: float
    safe_outs: float
    safe_gin_outs: float
    gin_outs: float
    two_help: float
    two_give_gin: float
    two_get_low: float
    two_allow_knock: float
    two_meld: float


class LooseCard(NamedTuple):
    """One of the highest loose cards."""

    is_present: float
    value: float
    outs: float
    pairs: float
    danger: float
    outs_by_value: float


class Choice(NamedTuple):
    """What kind of option it is."""

    declines: float
    passes: float
    takes: float
    sheds: float
    knocks: float
    ends_deal: float
    takes_into_meld: float
    taken_value: float


class Discard(NamedTuple):
    """The card thrown, and what the rival may hold near it."""

    value: float
    danger: float
    root_danger: float
    same_rank_held: float
    next_held: float
    next_but_one_held: float


class Risk(NamedTuple):
    """What the rival could do with the kept cards. The `knock_` fields are 0 but for a knock."""

    layoff_points: float
    layoff_cards: float
    safest_discard: float
    loose_danger: float
    knock_deadwood: float
    knock_deadwood_by_stock: float
    knock_stock: float
    knock_layoff_points: float


class StockLeft(NamedTuple):
    """The size of the stock. Late on, its parity says who draws last."""

    stock: float
    late_odd_stock: float


class RivalPlay(NamedTuple):
    """The rival's turns, and what they have taken from the pile."""

    rival_turns: float
    within_1_turn: float
    within_3_turns: float
    known_cards: float
    one_known: float
    two_known: float
    three_known: float
    known_points: float
    rival_takes: float
    rival_just_took: float


class RivalDiscards(NamedTuple):
    """The points of the rival's latest discards."""

    last_value: float
    second_last_value: float
    third_last_value: float
    fourth_last_value: float
    least_of_last_3: float
    most_of_last_3: float
    least_of_last_2: float


class Needs(NamedTuple):
    """The points that each player still needs to win."""

    my_need: float
    rival_need: float


class Worths(NamedTuple):
    """What some typical results are worth at this score."""

    small_win: float
    fair_win: float
    small_gin: float
    large_gin: float
    small_loss: float
    undercut: float
    rival_gin: float


class RulesInForce(NamedTuple):
    """How the rules differ from the standard ones."""

    limit_cut: float
    gin_only: float
    gin_bonus: float
    undercut_bonus: float
    allows_big_gin: float
    one_deal: float


class MoreWorths(NamedTuple):
    """What some other results are worth at this score."""

    least_win: float
    least_loss: float
    fair_loss: float


class BeliefTotals(NamedTuple):
    """The beliefs, summed over the rival's hand and over the stock."""

    rival_points: float
    certainty: float
    stock_danger: float
    stock_gives_gin: float
    stock_gain: float


class DealSoFar(NamedTuple):
    """What this seat has shown, and whether the deal has run very long."""

    my_known_cards: float
    long_deal: float


class MoreDraws(NamedTuple):
    """More on the outs, and on whether the rival would let them go."""

    can_knock: float
    draw_allows_knock: float
    two_drop: float
    any_out: float
    gin_out: float
    gin_outs_held: float
    outs_shown: float
    outs_baited: float
    gin_outs_shown: float
    gin_outs_baited: float


class MoreDiscard(NamedTuple):
    """What the card thrown would do for the rival."""

    root_gives_gin: float
    gives_gin: float
    gain: float


class MoreRisk(NamedTuple):
    """What the likely endings are worth with the kept cards."""

    safest_from_gin: float
    loose_danger_points: float
    cards_in_runs: float
    rival_gin: float
    rival_knock: float
    knock_undercut: float
    knock_against_12: float
    knock_against_24: float
    knock_against_40: float
    knock_is_gin: float
    is_big_gin: float


_row = Offsets()
HAND = _row.take(len(Hand._fields))
# For each threshold, the chance that one draw gets the deadwood down to it.
REACH = _row.take(len(THRESHOLDS))
DRAWS = _row.take(len(Draws._fields))
LOOSE_CARDS = _row.take(LOOSE_SLOTS * len(LooseCard._fields))
CHOICE = _row.take(len(Choice._fields))
DISCARD = _row.take(len(Discard._fields))
RISK = _row.take(len(Risk._fields))
# For each threshold, whether the stock is down to it.
STOCK_DOWN_TO = _row.take(len(STOCK_THRESHOLDS))
STOCK_LEFT = _row.take(len(StockLeft._fields))
RIVAL_PLAY = _row.take(len(RivalPlay._fields))
RIVAL_DISCARDS = _row.take(len(RivalDiscards._fields))
NEEDS = _row.take(len(Needs._fields))
WORTHS = _row.take(len(Worths._fields))
# The plain recipe's network reads no further.
PLAIN_FEATURES = _row.end
RULES_IN_FORCE = _row.take(len(RulesInForce._fields))
MORE_WORTHS = _row.take(len(MoreWorths._fields))
BELIEF_TOTALS = _row.take(len(BeliefTotals._fields))
DEAL_SO_FAR = _row.take(len(DealSoFar._fields))
MORE_DRAWS = _row.take(len(MoreDraws._fields))
MORE_DISCARD = _row.take(len(MoreDiscard._fields))
MORE_RISK = _row.take(len(MoreRisk._fields))
FEATURES = _row.end
