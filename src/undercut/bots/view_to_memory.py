"""A seat's view, as the memory that kernels read."""

import numpy as np

from undercut.bots.kernels import memory as m
from undercut.bots.kernels.compiler import Ints
from undercut.rules.moves import ACTIONS
from undercut.rules.view import SeatView

_VERBS = {"draw": m.DRAW, "take": m.TAKE, "pass": m.PASS, "discard": m.DISCARD}
_CODES = {
    seen: _VERBS[action.verb] << 1 | (seen.card.index if seen.card else 0) << 3
    for action in ACTIONS.values()
    for seen in (action, action.hidden)
    if action.verb in _VERBS
}


def memory_of(view: SeatView) -> Ints:
    """After a take, this is the moment before it, when the take and its discard were one choice."""
    return _memory_for(view, view.seat)


def rival_memory_of(view: SeatView) -> Ints:
    """The public part of what the rival has seen. Its hand is empty."""
    memory = _memory_for(view, 1 - view.seat)
    memory[m.HAND], memory[m.PHASE] = 0, m.DRAWING
    return memory


def _memory_for(view: SeatView, seat: int) -> Ints:
    log, hand = view.log, view.hand
    phase = {"offer": m.OFFERED, "draw": m.DRAWING}.get(view.phase, m.DISCARDING)
    upcard = view.upcard if phase != m.DISCARDING else None
    if phase == m.DISCARDING and log and log[-1].verb == "take" and (upcard := log[-1].card):
        log, hand, phase = log[:-1], hand & ~upcard.bit, m.DRAWING
    memory = np.empty(m.SIZE, np.int64)
    codes = [_CODES[action] | (action.seat == seat) for action in log if action in _CODES]
    m.recall(memory, hand, view.first_upcard.index, np.array(codes, np.int64))
    memory[m.PHASE], memory[m.STOCK] = phase, min(31, max(0, view.stock))
    if upcard:
        memory[m.UPCARD] = upcard.index
    _set_stakes(memory, view, seat)
    return memory


def _set_stakes(memory: Ints, view: SeatView, seat: int) -> None:
    rules, scores = view.rules, (view.scores[seat], view.scores[1 - seat])
    goal = rules.goal
    memory[m.MY_NEED : m.RECENT] = (
        *(min(500, max(1, goal - points)) if goal else 0 for points in scores),
        min(10, max(0, view.knock_limit)),
        rules.gin_bonus,
        rules.undercut_bonus,
        rules.multiplier_for(view.first_upcard),
        rules.big_gin_bonus if rules.big_gin else 0,
    )
