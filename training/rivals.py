"""How a rival of a given style scores its options."""

import numpy as np

from training.batch import Batch
from training.compiler import uncached_kernel
from training.styles import Style
from undercut.bots.kernels import memory as m
from undercut.bots.kernels import options as o
from undercut.bots.kernels.bits import (
    count,
    first_card,
    first_index,
    has,
    melders,
    neighbours,
    only,
    value,
)
from undercut.bots.kernels.compiler import Floats, Ints
from undercut.bots.kernels.deadwood import deadwood, solve
from undercut.bots.kernels.stakes import POINTS_A_UNIT

# The columns of a style.
(
    PLANS, _HOPE, _PATIENCE, _GIN_SEEKING, _CAUTION, _COUNTS_CARDS, _LEAST_GRAB, _GRABS_TO_KNOCK,
    _SLIPS, _EARLY_LIMIT, _LATE_LIMIT, _LIMIT_TURN, _JUDGES_KNOCKS, _KNOCK_BIAS,
) = range(len(Style._fields))  # fmt: skip
_DECISIVE = 1000.0


@uncached_kernel
def _burden(style: Floats, memory: Ints, kept: int, turn: int) -> float:
    """Deadwood, less a credit for the cards that may yet meld."""
    loose, seeking = solve(kept)[1], style[_GIN_SEEKING]
    live = m.unseen(memory) if style[_COUNTS_CARDS] else ~kept
    hope = style[_HOPE] * max(0.0, 1 - turn / style[_PATIENCE])
    total, cards = -seeking * count(melders(kept ^ loose) & live), loose
    while cards:
        bit, points = first_card(cards), value(first_index(cards))
        cards ^= bit
        outs = count(melders(loose) & ~melders(loose ^ bit) & live)
        points_felt = (1 - seeking) * points + seeking * 7
        total += points_felt - hope * min(4, outs) * (0.5 + points_felt / 10)
    return float(total)


@uncached_kernel
def _danger(memory: Ints, card: int) -> float:
    """Roughly the chance that the other player would meld this card."""
    known = memory[m.RIVAL_KNOWN]
    if has(melders(known), card):
        return 1.0
    possible = known | m.unseen(memory)
    if not has(melders(possible), card):
        return 0.0
    danger = 0.05 * count(neighbours(only(card)) & possible) + 0.5 * has(neighbours(known), card)
    return danger * (0.4 if has(neighbours(memory[m.RIVAL_DISCARDS]), card) else 1.0)


@uncached_kernel
def _by_thumb(style: Floats, memory: Ints, kind: int, card: int, turn: int) -> float:
    kept = o.kept_after(memory, kind, card)
    if kind == o.DECLINE:
        return 0.5 - _burden(style, memory, kept, turn)
    grabs = memory[m.PHASE] != m.DISCARDING and has(solve(kept)[1], memory[m.UPCARD])
    if kind == o.KNOCK:
        return -deadwood(kept) - 2 * _DECISIVE * (grabs and not style[_GRABS_TO_KNOCK])
    price = style[_CAUTION] * _danger(memory, card) + style[_LEAST_GRAB] * grabs
    return float(-_burden(style, memory, kept, turn) - price)


@uncached_kernel
def styled_scores(batch: Batch, styles: Floats, due: Ints, network: Floats) -> Floats:
    """Seat 1's scores, in points. `network` has the planners' rows, which come first."""
    scores = np.empty(batch.starts[len(due)], np.float32)
    for position, index in enumerate(due):
        style, memory, turn = styles[index], batch.memories[index, 1], batch.turn_counts[index] + 1
        limit = style[_EARLY_LIMIT if turn < style[_LIMIT_TURN] else _LATE_LIMIT]
        for row in range(batch.starts[position], batch.starts[position + 1]):
            kind, card = batch.options[row]
            if style[PLANS]:
                scores[row] = POINTS_A_UNIT * network[row]
            else:
                scores[row] = _by_thumb(style, memory, kind, card, turn)
            if kind == o.KNOCK and style[_JUDGES_KNOCKS]:
                scores[row] += style[_KNOCK_BIAS]
            elif kind == o.KNOCK:
                is_low = deadwood(o.kept_after(memory, kind, card)) <= limit
                scores[row] += _DECISIVE if is_low else -_DECISIVE
            scores[row] += np.random.normal(0, style[_SLIPS])
    return scores
