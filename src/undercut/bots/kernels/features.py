"""Describes each option as numbers of about unit size. Chances are given as square roots."""

from math import sqrt

import numpy as np

from undercut.bots.kernels import memory as m
from undercut.bots.kernels.beliefs import DANGER, DRAWN, GAIN, GIVES_GIN, HOLD, recent_value
from undercut.bots.kernels.bits import count, in_runs, lowest, melders, neighbours, value
from undercut.bots.kernels.compiler import Floats, Ints, kernel
from undercut.bots.kernels.deadwood import after_best_discard, layable, solve
from undercut.bots.kernels.draws import THRESHOLDS, highest, one_draw, total_over, two_draws
from undercut.bots.kernels.options import CARD, DECLINE, KIND, KNOCK, SHED, kept_after
from undercut.bots.kernels.stakes import Chances, worth
from undercut.rules.cards import ACES, ALL_CARDS, HAND_SIZE
from undercut.rules.view import DEAD_STOCK

# Where each group starts. The plain recipe's network reads only up to PLAIN_FEATURES.
_HAND, _REACH, _OUTS, _LOOSE, _ACTION, _RISK, _PUBLIC = 0, 14, 20, 32, 68, 82, 90
PLAIN_FEATURES = _MORE_PUBLIC = 128
_MORE_OUTS, _MORE_ACTION, _MORE_RISK, FEATURES = 144, 154, 157, 168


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
        total += chances[lowest(cards)] * weights[lowest(cards)]
        cards &= cards - 1
    return total


_VALUES = np.array([min((card & 15) + 1, 10) for card in range(64)], np.float32)


@kernel
def _public(row: Floats, memory: Ints, beliefs: Floats, chances: Chances) -> None:
    stock, turns, known = memory[m.STOCK], memory[m.RIVAL_TURNS], count(memory[m.RIVAL_KNOWN])
    for index, threshold in enumerate((3, 4, 5, 6, 8, 12, 16, 20, 24, 27)):
        row[_PUBLIC + index] = stock <= threshold
    a, b, c = recent_value(memory, 0), recent_value(memory, 1), recent_value(memory, 2)
    gin, undercut = memory[m.GIN_BONUS], memory[m.UNDERCUT_BONUS]
    put(row, _PUBLIC + 10, (
        stock / 15 - 1, flag(stock <= 10 and stock % 2 == 1),
        min(turns, 16) / 8, flag(turns <= 1), flag(turns <= 3),
        known / 3, flag(known >= 1), flag(known >= 2), flag(known >= 3),
        total_over(_VALUES, memory[m.RIVAL_KNOWN]) / 20, min(6, memory[m.RIVAL_TAKES]) / 3,
        flag(memory[m.RIVAL_JUST_TOOK] == 1),
        a / 10, b / 10, c / 10, recent_value(memory, 3) / 10,
        min(a, b, c) / 10, max(a, b, c) / 10, min(a, b) / 10,
        min(150, memory[m.MY_NEED]) / 100,
    ))  # fmt: skip
    row[_PUBLIC + 30] = min(150, memory[m.RIVAL_NEED]) / 100
    for index, points in enumerate((5, 15, gin + 6, gin + 20, -8, -undercut - 3, -gin - 25)):
        row[_PUBLIC + 31 + index] = worth(chances, memory, points)
    drawn, hold = beliefs[DRAWN], beliefs[HOLD]
    put(row, _MORE_PUBLIC, (
        1 - memory[m.LIMIT] / 10, flag(memory[m.LIMIT] == 0), gin / 25 - 1, undercut / 25 - 1,
        flag(memory[m.BIG_GIN_BONUS] > 0), flag(memory[m.MY_NEED] == 0),
        worth(chances, memory, 1), worth(chances, memory, -1), worth(chances, memory, -18),
        _weighted_total(hold, _VALUES, ALL_CARDS) / 15 - 4, _weighted_total(hold, hold, ALL_CARDS) / 3 - 1,
        4 * _weighted_total(drawn, beliefs[DANGER], ALL_CARDS),
        4 * sqrt(_weighted_total(drawn, beliefs[GIVES_GIN], ALL_CARDS)),
        6 * _weighted_total(drawn, beliefs[GAIN], ALL_CARDS),
        count(memory[m.MY_KNOWN]) / 3, max(0, memory[m.TURNS] - 40) / 30,
    ))  # fmt: skip


@kernel
def _prospects(row: Floats, memory: Ints, beliefs: Floats, kept: int, thrown: int) -> None:
    left, loose = solve(kept)
    nine, limit = after_best_discard(kept), memory[m.LIMIT]
    put(row, _HAND, (
        left / 40, min(left, 20) / 10, nine / 30, min(nine, 12) / 6, count(loose) / 5,
        flag(left == 0), flag(left <= 1), flag(left <= 3), flag(left <= 6), flag(left <= 10),
        flag(left <= 15), flag(nine == 0), flag(count(loose) == 1), flag(count(loose) == 2),
    ))  # fmt: skip
    live, drawn, danger = m.unseen(memory), beliefs[DRAWN], beliefs[DANGER]
    reach = row[_REACH : _REACH + len(THRESHOLDS)]
    outs, two = one_draw(kept, live, drawn, limit, reach), two_draws(kept, live, drawn, limit)
    for index in range(len(reach)):
        reach[index] = sqrt(reach[index]) * (2 if index < 2 else 1)
    every = outs.new_meld | outs.extension
    put(row, _OUTS, (
        outs.drop / 4, outs.melding_drop / 3,
        2 * sqrt(total_over(drawn, outs.new_meld)), 2 * sqrt(total_over(drawn, outs.extension)),
        (count(every) - total_over(danger, every)) / 4, (count(outs.gin) - total_over(danger, outs.gin)) / 2,
        count(outs.gin) / 3,
        4 * sqrt(two.both), 5 * sqrt(two.gin), 4 * sqrt(two.low), 4 * sqrt(two.can_knock),
        4 * two.melded,
    ))  # fmt: skip
    # A rival keeps back cards near those that we took, and lets go those near our discards.
    shown = neighbours((memory[m.MY_KNOWN] | ~memory[m.HAND]) & kept)
    baited = neighbours(memory[m.MY_DISCARDS] | thrown)
    put(row, _MORE_OUTS, (
        flag(left <= limit), sqrt(outs.can_knock), two.drop, 4 * total_over(drawn, every),
        8 * total_over(drawn, outs.gin), total_over(beliefs[HOLD], outs.gin),
        count(every & shown) / 3, count(every & baited) / 4,
        count(outs.gin & shown) / 2, count(outs.gin & baited) / 2,
    ))  # fmt: skip


@kernel
def _loose_cards(row: Floats, beliefs: Floats, kept: int, loose: int) -> None:
    drawn, remaining = beliefs[DRAWN], loose
    for slot in range(min(6, count(loose))):
        card = highest(remaining)
        bit = 1 << card
        remaining ^= bit
        outs = total_over(
            drawn, melders(kept) & ~melders(kept ^ bit) | melders(loose) & ~melders(loose ^ bit)
        )
        twins = total_over(drawn, ACES << (card & 15))
        low2, low = total_over(drawn, bit >> 2), total_over(drawn, bit >> 1)
        high, high2 = total_over(drawn, bit << 1), total_over(drawn, bit << 2)
        pairs = low2 * low + low * high + high * high2 + twins * twins / 3
        put(row, _LOOSE + 6 * slot, (
            1.0, value(card) / 10, 2.5 * sqrt(outs), 8 * sqrt(pairs),
            1.0 * sqrt(beliefs[DANGER, card]), outs * value(card),
        ))  # fmt: skip


@kernel
def _action(row: Floats, memory: Ints, beliefs: Floats, kind: int, card: int, loose: int) -> None:
    is_taking = kind != DECLINE and memory[m.PHASE] != m.DISCARDING
    put(row, _ACTION, (
        flag(kind == DECLINE), flag(kind == DECLINE and memory[m.PHASE] == m.OFFERED),
        flag(is_taking), flag(kind == SHED), flag(kind == KNOCK),
        flag(kind == SHED and memory[m.STOCK] <= DEAD_STOCK),
        flag(is_taking and not loose >> memory[m.UPCARD] & 1),
        flag(is_taking) * value(memory[m.UPCARD]) / 10,
    ))  # fmt: skip
    if kind != SHED:
        return
    bit, hold, danger = 1 << card, beliefs[HOLD], 1.0 * beliefs[DANGER, card]
    put(row, _ACTION + 8, (
        value(card) / 10, 2 * danger, sqrt(danger), total_over(hold, ACES << (card & 15)),
        total_over(hold, bit << 1 | bit >> 1), total_over(hold, bit << 2 | bit >> 2),
    ))  # fmt: skip
    gives_gin = 1.0 * beliefs[GIVES_GIN, card]
    put(row, _MORE_ACTION, (2 * sqrt(gives_gin), 5 * gives_gin, 4.0 * beliefs[GAIN, card]))


@kernel
def _risk(
    row: Floats, memory: Ints, beliefs: Floats, chances: Chances, kept: int, knock: float
) -> None:
    left, loose = solve(kept)
    runs = in_runs(kept ^ loose)
    beside = (runs << 1 | runs >> 1 | melders(kept ^ loose)) & ~kept & ALL_CARDS
    ends = layable(runs, kept ^ loose ^ runs, beside)
    laid_off, stock = _weighted_total(beliefs[HOLD], _VALUES, ends), memory[m.STOCK] / 31
    safest = safest_from_gin = 1.0
    cards = loose
    while cards:
        safest = min(safest, beliefs[DANGER, lowest(cards)])
        safest_from_gin = min(safest_from_gin, beliefs[GIVES_GIN, lowest(cards)])
        cards &= cards - 1
    put(row, _RISK, (
        laid_off / 10, total_over(beliefs[HOLD], ends), sqrt(safest), total_over(beliefs[DANGER], loose),
        knock * left / 5, knock * left * stock / 3, 2 * knock * stock, knock * laid_off / 10,
    ))  # fmt: skip
    gin, undercut = memory[m.GIN_BONUS], memory[m.UNDERCUT_BONUS]
    put(row, _MORE_RISK, (
        2 * sqrt(safest_from_gin), _weighted_total(beliefs[DANGER], _VALUES, loose) / 5, count(runs) / 6,
        worth(chances, memory, -gin - left), worth(chances, memory, min(-1, 5 - left)),
        knock * worth(chances, memory, -undercut - left // 2 - 1),
        knock * worth(chances, memory, max(1, 12 - left)),
        knock * worth(chances, memory, 24 - left), knock * worth(chances, memory, 40 - left),
        knock * flag(left == 0), flag(count(kept) > HAND_SIZE),
    ))  # fmt: skip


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
        _prospects(row, memory, beliefs, kept, 1 << card if kind == SHED else 0)
        _loose_cards(row, beliefs, kept, loose)
        _action(row, memory, beliefs, kind, card, loose)
        _risk(row, memory, beliefs, chances, kept, flag(kind == KNOCK))
