"""Describes each option as numbers of about unit size. Chances are given as square roots."""

from math import sqrt

import numpy as np

from undercut.bots.kernels import feature_names as f
from undercut.bots.kernels import memory as m
from undercut.bots.kernels.beliefs import DANGER, DRAWN, GAIN, GIVES_GIN, HOLD, recent_value
from undercut.bots.kernels.bits import (
    above,
    below,
    beside,
    count,
    first_index,
    has,
    highest,
    in_runs,
    melders,
    neighbours,
    of_rank,
    only,
    rank_of,
    value,
    without_first,
)
from undercut.bots.kernels.compiler import Floats, Ints, kernel
from undercut.bots.kernels.deadwood import after_best_discard, layable, solve
from undercut.bots.kernels.draws import THRESHOLDS, one_draw, total_over, two_draws
from undercut.bots.kernels.options import CARD, DECLINE, KIND, KNOCK, SHED, kept_after
from undercut.bots.kernels.stakes import Chances, worth
from undercut.rules.cards import ALL_CARDS, CARD_AT, HAND_SIZE
from undercut.rules.view import DEAD_STOCK


@kernel
def put(row: Floats, start: int, numbers: tuple[float, ...]) -> None:
    """Numba can loop only over a tuple of one type, so callers widen each number to float64."""
    for index in range(len(numbers)):
        row[start + index] = numbers[index]


@kernel
def flag(condition: bool) -> float:
    return 1.0 if condition else 0.0


@kernel
def _weighted_total(chances: Floats, weights: Floats, cards: int) -> float:
    total = 0.0
    while cards:
        total += chances[first_index(cards)] * weights[first_index(cards)]
        cards = without_first(cards)
    return total


_VALUES = np.array(
    [CARD_AT[card].value if card in CARD_AT else 0 for card in range(64)], np.float32
)


@kernel
def _public(row: Floats, memory: Ints, beliefs: Floats, chances: Chances) -> None:
    stock, turns, known = memory[m.STOCK], memory[m.RIVAL_TURNS], count(memory[m.RIVAL_KNOWN])
    for index, threshold in enumerate(f.STOCK_THRESHOLDS):
        row[f.STOCK_DOWN_TO + index] = stock <= threshold
    a, b, c = recent_value(memory, 0), recent_value(memory, 1), recent_value(memory, 2)
    gin, undercut = memory[m.GIN_BONUS], memory[m.UNDERCUT_BONUS]
    stock_left = f.StockLeft(
        stock=stock / 15 - 1, late_odd_stock=flag(stock <= 10 and stock % 2 == 1)
    )
    put(row, f.STOCK_LEFT, stock_left)
    rival_play = f.RivalPlay(
        rival_turns=min(turns, 16) / 8,
        within_1_turn=flag(turns <= 1),
        within_3_turns=flag(turns <= 3),
        known_cards=known / 3,
        one_known=flag(known >= 1),
        two_known=flag(known >= 2),
        three_known=flag(known >= 3),
        known_points=total_over(_VALUES, memory[m.RIVAL_KNOWN]) / 20,
        rival_takes=min(6, memory[m.RIVAL_TAKES]) / 3,
        rival_just_took=flag(memory[m.RIVAL_JUST_TOOK] == 1),
    )
    put(row, f.RIVAL_PLAY, rival_play)
    rival_discards = f.RivalDiscards(
        last_value=a / 10,
        second_last_value=b / 10,
        third_last_value=c / 10,
        fourth_last_value=recent_value(memory, 3) / 10,
        least_of_last_3=min(a, b, c) / 10,
        most_of_last_3=max(a, b, c) / 10,
        least_of_last_2=min(a, b) / 10,
    )
    put(row, f.RIVAL_DISCARDS, rival_discards)
    needs = f.Needs(
        my_need=min(150, memory[m.MY_NEED]) / 100, rival_need=min(150, memory[m.RIVAL_NEED]) / 100
    )
    put(row, f.NEEDS, needs)
    worths = f.Worths(
        small_win=worth(chances, memory, 5),
        fair_win=worth(chances, memory, 15),
        small_gin=worth(chances, memory, gin + 6),
        large_gin=worth(chances, memory, gin + 20),
        small_loss=worth(chances, memory, -8),
        undercut=worth(chances, memory, -undercut - 3),
        rival_gin=worth(chances, memory, -gin - 25),
    )
    put(row, f.WORTHS, worths)
    drawn, hold = beliefs[DRAWN], beliefs[HOLD]
    rules_in_force = f.RulesInForce(
        limit_cut=1 - memory[m.LIMIT] / 10,
        gin_only=flag(memory[m.LIMIT] == 0),
        gin_bonus=gin / 25 - 1,
        undercut_bonus=undercut / 25 - 1,
        allows_big_gin=flag(memory[m.BIG_GIN_BONUS] > 0),
        one_deal=flag(memory[m.MY_NEED] == 0),
    )
    put(row, f.RULES_IN_FORCE, rules_in_force)
    more_worths = f.MoreWorths(
        least_win=worth(chances, memory, 1),
        least_loss=worth(chances, memory, -1),
        fair_loss=worth(chances, memory, -18),
    )
    put(row, f.MORE_WORTHS, more_worths)
    belief_totals = f.BeliefTotals(
        rival_points=_weighted_total(hold, _VALUES, ALL_CARDS) / 15 - 4,
        certainty=_weighted_total(hold, hold, ALL_CARDS) / 3 - 1,
        stock_danger=4 * _weighted_total(drawn, beliefs[DANGER], ALL_CARDS),
        stock_gives_gin=4 * sqrt(_weighted_total(drawn, beliefs[GIVES_GIN], ALL_CARDS)),
        stock_gain=6 * _weighted_total(drawn, beliefs[GAIN], ALL_CARDS),
    )
    put(row, f.BELIEF_TOTALS, belief_totals)
    deal_so_far = f.DealSoFar(
        my_known_cards=count(memory[m.MY_KNOWN]) / 3, long_deal=max(0, memory[m.TURNS] - 40) / 30
    )
    put(row, f.DEAL_SO_FAR, deal_so_far)


@kernel
def _prospects(row: Floats, memory: Ints, beliefs: Floats, kept: int, thrown: int) -> None:
    left, loose = solve(kept)
    nine, limit = after_best_discard(kept), memory[m.LIMIT]
    hand = f.Hand(
        deadwood=left / 40,
        low_deadwood=min(left, 20) / 10,
        best_nine=nine / 30,
        low_best_nine=min(nine, 12) / 6,
        loose_cards=count(loose) / 5,
        is_gin=flag(left == 0),
        within_1=flag(left <= 1),
        within_3=flag(left <= 3),
        within_6=flag(left <= 6),
        within_10=flag(left <= 10),
        within_15=flag(left <= 15),
        nine_melded=flag(nine == 0),
        one_loose=flag(count(loose) == 1),
        two_loose=flag(count(loose) == 2),
    )
    put(row, f.HAND, hand)
    live, drawn, danger = m.unseen(memory), beliefs[DRAWN], beliefs[DANGER]
    reach = row[f.REACH : f.REACH + len(THRESHOLDS)]
    outs, two = one_draw(kept, live, drawn, limit, reach), two_draws(kept, live, drawn, limit)
    for index in range(len(reach)):
        reach[index] = sqrt(reach[index]) * (2 if index < 2 else 1)
    every = outs.new_meld | outs.extension
    draws = f.Draws(
        drop=outs.drop / 4,
        melding_drop=outs.melding_drop / 3,
        new_meld=2 * sqrt(total_over(drawn, outs.new_meld)),
        extension=2 * sqrt(total_over(drawn, outs.extension)),
        safe_outs=(count(every) - total_over(danger, every)) / 4,
        safe_gin_outs=(count(outs.gin) - total_over(danger, outs.gin)) / 2,
        gin_outs=count(outs.gin) / 3,
        two_help=4 * sqrt(two.both),
        two_give_gin=5 * sqrt(two.gin),
        two_get_low=4 * sqrt(two.low),
        two_allow_knock=4 * sqrt(two.can_knock),
        two_meld=4 * two.melded,
    )
    put(row, f.DRAWS, draws)
    # A rival keeps back cards near those that we took, and lets go those near our discards.
    shown = neighbours((memory[m.MY_KNOWN] | ~memory[m.HAND]) & kept)
    baited = neighbours(memory[m.MY_DISCARDS] | thrown)
    more_draws = f.MoreDraws(
        can_knock=flag(left <= limit),
        draw_allows_knock=sqrt(outs.can_knock),
        two_drop=two.drop,
        any_out=4 * total_over(drawn, every),
        gin_out=8 * total_over(drawn, outs.gin),
        gin_outs_held=total_over(beliefs[HOLD], outs.gin),
        outs_shown=count(every & shown) / 3,
        outs_baited=count(every & baited) / 4,
        gin_outs_shown=count(outs.gin & shown) / 2,
        gin_outs_baited=count(outs.gin & baited) / 2,
    )
    put(row, f.MORE_DRAWS, more_draws)


@kernel
def _loose_cards(row: Floats, beliefs: Floats, kept: int, loose: int) -> None:
    drawn, remaining = beliefs[DRAWN], loose
    for slot in range(min(f.LOOSE_SLOTS, count(loose))):
        card = highest(remaining)
        bit = only(card)
        remaining ^= bit
        outs = total_over(
            drawn, melders(kept) & ~melders(kept ^ bit) | melders(loose) & ~melders(loose ^ bit)
        )
        twins = total_over(drawn, of_rank(rank_of(card)))
        low2, low = total_over(drawn, below(bit, 2)), total_over(drawn, below(bit, 1))
        high, high2 = total_over(drawn, above(bit, 1)), total_over(drawn, above(bit, 2))
        pairs = low2 * low + low * high + high * high2 + twins * twins / 3
        features = f.LooseCard(
            is_present=1.0,
            value=value(card) / 10,
            outs=2.5 * sqrt(outs),
            pairs=8 * sqrt(pairs),
            danger=1.0 * sqrt(beliefs[DANGER, card]),
            outs_by_value=outs * value(card),
        )
        put(row, f.LOOSE_CARDS + slot * len(features), features)


@kernel
def _action(row: Floats, memory: Ints, beliefs: Floats, kind: int, card: int, loose: int) -> None:
    is_taking = kind != DECLINE and memory[m.PHASE] != m.DISCARDING
    choice = f.Choice(
        declines=flag(kind == DECLINE),
        passes=flag(kind == DECLINE and memory[m.PHASE] == m.OFFERED),
        takes=flag(is_taking),
        sheds=flag(kind == SHED),
        knocks=flag(kind == KNOCK),
        ends_deal=flag(kind == SHED and memory[m.STOCK] <= DEAD_STOCK),
        takes_into_meld=flag(is_taking and not has(loose, memory[m.UPCARD])),
        taken_value=flag(is_taking) * value(memory[m.UPCARD]) / 10,
    )
    put(row, f.CHOICE, choice)
    if kind != SHED:
        return
    bit, hold, danger = only(card), beliefs[HOLD], 1.0 * beliefs[DANGER, card]
    discard = f.Discard(
        value=value(card) / 10,
        danger=2 * danger,
        root_danger=sqrt(danger),
        same_rank_held=total_over(hold, of_rank(rank_of(card))),
        next_held=total_over(hold, beside(bit, 1)),
        next_but_one_held=total_over(hold, beside(bit, 2)),
    )
    put(row, f.DISCARD, discard)
    gives_gin = 1.0 * beliefs[GIVES_GIN, card]
    more_discard = f.MoreDiscard(
        root_gives_gin=2 * sqrt(gives_gin),
        gives_gin=5 * gives_gin,
        gain=4.0 * beliefs[GAIN, card],
    )
    put(row, f.MORE_DISCARD, more_discard)


@kernel
def _risk(
    row: Floats, memory: Ints, beliefs: Floats, chances: Chances, kept: int, knock: float
) -> None:
    left, loose = solve(kept)
    runs = in_runs(kept ^ loose)
    near = (beside(runs, 1) | melders(kept ^ loose)) & ~kept
    ends = layable(runs, kept ^ loose ^ runs, near)
    laid_off, stock = _weighted_total(beliefs[HOLD], _VALUES, ends), memory[m.STOCK] / 31
    safest = safest_from_gin = 1.0
    cards = loose
    while cards:
        safest = min(safest, beliefs[DANGER, first_index(cards)])
        safest_from_gin = min(safest_from_gin, beliefs[GIVES_GIN, first_index(cards)])
        cards = without_first(cards)
    risk = f.Risk(
        layoff_points=laid_off / 10,
        layoff_cards=total_over(beliefs[HOLD], ends),
        safest_discard=sqrt(safest),
        loose_danger=total_over(beliefs[DANGER], loose),
        knock_deadwood=knock * left / 5,
        knock_deadwood_by_stock=knock * left * stock / 3,
        knock_stock=2 * knock * stock,
        knock_layoff_points=knock * laid_off / 10,
    )
    put(row, f.RISK, risk)
    gin, undercut = memory[m.GIN_BONUS], memory[m.UNDERCUT_BONUS]
    more_risk = f.MoreRisk(
        safest_from_gin=2 * sqrt(safest_from_gin),
        loose_danger_points=_weighted_total(beliefs[DANGER], _VALUES, loose) / 5,
        cards_in_runs=count(runs) / 6,
        rival_gin=worth(chances, memory, -gin - left),
        rival_knock=worth(chances, memory, min(-1, 5 - left)),
        knock_undercut=knock * worth(chances, memory, -undercut - left // 2 - 1),
        knock_against_12=knock * worth(chances, memory, max(1, 12 - left)),
        knock_against_24=knock * worth(chances, memory, 24 - left),
        knock_against_40=knock * worth(chances, memory, 40 - left),
        knock_is_gin=knock * flag(left == 0),
        is_big_gin=flag(count(kept) > HAND_SIZE),
    )
    put(row, f.MORE_RISK, more_risk)


@kernel
def describe(rows: Floats, memory: Ints, beliefs: Floats, chances: Chances, options: Ints) -> None:
    """Fills one row for each option."""
    rows[0] = 0
    _public(rows[0], memory, beliefs, chances)
    for index in range(1, len(options)):
        for column in range(rows.shape[1]):
            rows[index, column] = rows[0, column]
    for index in range(len(options)):
        row, kind, card = rows[index], options[index, KIND], options[index, CARD]
        kept = kept_after(memory, kind, card)
        loose = solve(kept)[1]
        _prospects(row, memory, beliefs, kept, only(card) if kind == SHED else 0)
        _loose_cards(row, beliefs, kept, loose)
        _action(row, memory, beliefs, kind, card, loose)
        _risk(row, memory, beliefs, chances, kept, flag(kind == KNOCK))
