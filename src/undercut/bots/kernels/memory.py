"""All that a seat has seen of a deal, as one array. Play and training fill it the same way."""

from undercut.bots.kernels.bits import only
from undercut.bots.kernels.compiler import Ints, kernel
from undercut.rules.cards import ALL_CARDS

# The position.
HAND, UPCARD, STOCK, PHASE, PILE, TURNS = range(6)
# What each player has shown: cards taken and still held, and cards thrown.
MY_KNOWN, MY_DISCARDS, RIVAL_KNOWN, RIVAL_DISCARDS, RIVAL_DECLINED = range(6, 11)
RIVAL_TURNS, RIVAL_TAKES, RIVAL_JUST_TOOK = range(11, 14)
# The stakes. The needs are the points that each still lacks, and are 0 when one deal decides.
MY_NEED, RIVAL_NEED, LIMIT, GIN_BONUS, UNDERCUT_BONUS, MULTIPLIER, BIG_GIN_BONUS = range(14, 21)
# The rival's last four discards, newest first.
RECENT = 21
# For each card, the rival's turn count when they last took, threw or declined it.
WHEN = RECENT + 4
SIZE = WHEN + 64

OFFERED, DRAWING, DISCARDING = range(3)
DRAW, TAKE, PASS, DISCARD = range(4)
NO_CARD = -1


@kernel
def begin(memory: Ints, hand: int, upcard: int) -> None:
    """Leaves the stakes as they are."""
    memory[:MY_NEED] = 0
    memory[RECENT:WHEN] = NO_CARD
    memory[WHEN:] = 0
    memory[HAND], memory[UPCARD], memory[PILE], memory[STOCK] = hand, upcard, only(upcard), 31


@kernel
def note(memory: Ints, mine: bool, verb: int, card: int) -> None:
    """Records a move, except for its effect on the seat's own hand."""
    if verb == DRAW:
        memory[STOCK] -= 1
    elif verb == TAKE:
        memory[PILE] &= ~only(card)
        memory[MY_KNOWN if mine else RIVAL_KNOWN] |= only(card)
    elif verb == DISCARD:
        memory[PILE] |= only(card)
        memory[MY_KNOWN if mine else RIVAL_KNOWN] &= ~only(card)
        memory[MY_DISCARDS if mine else RIVAL_DISCARDS] |= only(card)
        memory[UPCARD] = card
        memory[TURNS] += 1
    if mine:
        return
    memory[WHEN + memory[UPCARD]] = memory[RIVAL_TURNS]
    if verb == DISCARD:
        memory[RIVAL_TURNS] += 1
        for slot in range(RECENT + 3, RECENT, -1):
            memory[slot] = memory[slot - 1]
        memory[RECENT] = card
    else:
        memory[RIVAL_JUST_TOOK] = verb == TAKE
        memory[RIVAL_TAKES] += verb == TAKE
        if verb != TAKE:
            memory[RIVAL_DECLINED] |= only(memory[UPCARD])


@kernel
def recall(memory: Ints, hand: int, first_upcard: int, log: Ints) -> None:
    """Each row of the log is whether the move was this seat's, its verb and its card."""
    begin(memory, hand, first_upcard)
    for index in range(len(log)):
        mine, verb, card = log[index]
        note(memory, mine == 1, verb, card)


@kernel
def unseen(memory: Ints) -> int:
    return int(ALL_CARDS & ~(memory[HAND] | memory[PILE] | memory[RIVAL_KNOWN]))
