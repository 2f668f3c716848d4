"""A fast referee for one deal: two seats' memories, a deck, and whose turn it is."""

from undercut.bots.kernels import memory as m
from undercut.bots.kernels.bits import (
    count,
    only,
)
from undercut.bots.kernels.compiler import Ints, kernel
from undercut.bots.kernels.deadwood import deadwood, knock_points
from undercut.bots.kernels.options import DECLINE, KNOCK, kept_after
from undercut.bots.kernels.stakes import Chances, worth
from undercut.rules.cards import HAND_SIZE
from undercut.rules.view import DEAD_STOCK, MAX_TURNS

# A deal is an array: its deck, then these.
TURN, PASSES = 52, 53
DEAL_SIZE = 54


@kernel
def reward(chances: Chances, memory: Ints, halves: int) -> float:
    """An odd number of half points is a win or a loss that scores nothing."""
    return worth(chances, memory, halves if memory[m.MY_NEED] == 0 else int(halves / 2))


@kernel
def half_points(memory: Ints, knocker: int, defender: int) -> int:
    if count(knocker) > HAND_SIZE:
        return int(2 * (memory[m.BIG_GIN_BONUS] + deadwood(defender)))
    return knock_points(knocker, defender, memory[m.GIN_BONUS], memory[m.UNDERCUT_BONUS])


@kernel
def is_last_discard(memory: Ints) -> bool:
    """Whether a discard now would leave the deal dead."""
    return bool(memory[m.STOCK] <= DEAD_STOCK or memory[m.TURNS] + 1 >= MAX_TURNS)


@kernel
def _note_for_both(memories: Ints, seat: int, verb: int, card: int) -> None:
    m.note(memories[seat], True, verb, card)
    m.note(memories[1 - seat], False, verb, card)


@kernel
def play(deal: Ints, memories: Ints, kind: int, card: int) -> tuple[bool, int]:
    """Whether the deal has ended, and with how many half points to the seat that moved."""
    seat = deal[TURN]
    memory = memories[seat]
    if kind == DECLINE:
        if memory[m.PHASE] == m.OFFERED:
            _note_for_both(memories, seat, m.PASS, m.NO_CARD)
            deal[PASSES] += 1
            seat = deal[TURN] = 1 - seat
            if deal[PASSES] < 2:
                return False, 0
        memories[seat, m.HAND] |= only(deal[52 - memory[m.STOCK]])
        memories[seat, m.PHASE] = m.DISCARDING
        _note_for_both(memories, seat, m.DRAW, m.NO_CARD)
        return False, 0
    kept = kept_after(memory, kind, card)
    if kind == KNOCK:
        return True, half_points(memory, kept, memories[1 - seat, m.HAND])
    if is_last_discard(memory):
        return True, 0
    if memory[m.PHASE] != m.DISCARDING:
        _note_for_both(memories, seat, m.TAKE, memory[m.UPCARD])
    memory[m.HAND] = kept
    _note_for_both(memories, seat, m.DISCARD, card)
    deal[TURN] = 1 - seat
    memories[1 - seat, m.PHASE] = m.DRAWING
    return False, 0
