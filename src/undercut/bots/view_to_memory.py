"""A seat's view, as the memory that kernels read."""

import numpy as np

from undercut.bots.hollywood import like_needs
from undercut.bots.kernels import memory as m
from undercut.bots.kernels.compiler import Ints
from undercut.rules.moves import ACTIONS
from undercut.rules.view import SeatView

_FAR_OFF = 500
_VERBS = {"draw": m.DRAW, "take": m.TAKE, "pass": m.PASS, "discard": m.DISCARD}
_ACTIONS = [
    seen for each in ACTIONS.values() if each.verb in _VERBS for seen in (each, each.hidden)
]
_NUMBER_OF = {action: number for number, action in enumerate(_ACTIONS)}
# By seat, then by the action's number: a row of the log that `recall` reads.
_LOG_ROWS = np.array(
    [
        [(a.seat == seat, _VERBS[a.verb], a.card.index if a.card else 0) for a in _ACTIONS]
        for seat in (0, 1)
    ],
    np.int64,
)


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
    numbers = [_NUMBER_OF[action] for action in log if action in _NUMBER_OF]
    m.recall(memory, hand, view.first_upcard.index, _LOG_ROWS[seat].take(numbers, axis=0))
    memory[m.PHASE], memory[m.STOCK] = phase, min(31, max(0, view.stock))
    if upcard:
        memory[m.UPCARD] = upcard.index
    _set_stakes(memory, view, seat)
    return memory


def _set_stakes(memory: Ints, view: SeatView, seat: int) -> None:
    rules, goal = view.rules, view.rules.goal
    # With the end far off, every point is worth the same. 0 means that only winning counts.
    no_goal = _FAR_OFF if rules.deals else 0
    multiplier = rules.multiplier_for(view.first_upcard)
    needs = [min(_FAR_OFF, max(1, goal - score)) if goal else no_goal for score in view.scores]
    if view.hollywood:
        needs[:] = like_needs(view.hollywood, rules, multiplier)
    memory[m.MY_NEED], memory[m.RIVAL_NEED] = needs[seat], needs[1 - seat]
    memory[m.LIMIT] = min(10, max(0, view.knock_limit))
    memory[m.GIN_BONUS] = rules.gin_bonus
    memory[m.UNDERCUT_BONUS] = rules.undercut_bonus
    memory[m.MULTIPLIER] = multiplier
    memory[m.BIG_GIN_BONUS] = rules.big_gin_bonus if rules.big_gin else 0
