"""What the rival probably holds, and what each card would do for them.

Each card's situation is a list of rows of the embeddings, which are summed. A row is four logits,
then the inputs to a hidden layer, which the readout adds to the logits. The logits alone are the
plain recipe's beliefs; the hidden layer also reads when each nearby card was taken or refused.
"""

import numpy as np

from undercut.bots.kernels import memory as m
from undercut.bots.kernels.bits import count, lowest, value
from undercut.bots.kernels.compiler import Floats, Ints, kernel
from undercut.rules.cards import ACES, HAND_SIZE

# The chances that the rival holds a card, would meld it, and would go gin with it; then how far
# it would cut their deadwood, in twenties; then the chance that it is the stock's top card.
HOLD, DANGER, GIVES_GIN, GAIN, DRAWN = range(5)
OUTPUTS = 4

_UNSEEN, _MINE, _KNOWN, _OLD_DISCARD, _DISCARD, _LAST_DISCARD, _DECLINED = range(7)
_GONE, _MINE_REFUSED, _EDGE = range(7, 10)
# States are stored three places along, so that a card's neighbours can always be read.
_PAD = 3

_PLAIN_SIZES = (1000, 100, 192, 156, 110, 110, 110, 120)
_HISTORY_SIZES = (120, 120, 120, 200, 640, 10, 12, 32, 121, 120)
(
    _RUN, _FLANKS, _RANK, _RANK_TURN, _LAST, _SECOND, _THIRD, _OWN_TURN,
    _NEXT_WHEN, _FAR_WHEN, _TWIN_WHEN, _TWIN_RUN, _NEXT_RANK, _FARTHEST, _TAKES, _STOCK, _SPREAD,
    _OWN_WHEN, EMBEDDING_ROWS,
) = (int(start) for start in np.cumsum((0, *_PLAIN_SIZES, *_HISTORY_SIZES)))  # fmt: skip
PLAIN_LOOKUPS, LOOKUPS = 9, 27


@kernel
def card_states(memory: Ints) -> Ints:
    states = np.full(64 + 2 * _PAD, _EDGE, np.int64)
    refused = memory[m.RIVAL_DISCARDS] | memory[m.RIVAL_DECLINED]
    for card in range(64):
        bit = 1 << card
        if card & 15 > 12:
            continue
        if bit & memory[m.HAND]:
            state = _MINE_REFUSED if bit & refused else _MINE
        elif bit & memory[m.RIVAL_KNOWN]:
            state = _KNOWN
        elif bit & memory[m.RIVAL_DISCARDS]:
            state = _DISCARD if card == memory[m.RECENT + 1] else _OLD_DISCARD
            state = _LAST_DISCARD if card == memory[m.RECENT] else state
        elif bit & memory[m.PILE]:
            state = _DECLINED if bit & refused else _GONE
        else:
            state = _UNSEEN
        states[card + _PAD] = state
    return states


@kernel
def _rank_counts(memory: Ints, card: int) -> int:
    others = ACES << (card & 15) & ~(1 << card)
    known = memory[m.RIVAL_KNOWN] & others
    refused = (memory[m.RIVAL_DISCARDS] | memory[m.RIVAL_DECLINED]) & others & ~known
    gone = (memory[m.HAND] | memory[m.PILE]) & others & ~refused
    return count(known) * 16 + count(refused) * 4 + count(gone)


@kernel
def recent_value(memory: Ints, age: int) -> int:
    card = memory[m.RECENT + age]
    return 0 if card == m.NO_CARD else value(card)


@kernel
def _with_age(memory: Ints, states: Ints, card: int) -> int:
    state = int(states[card + _PAD])
    if state in (_UNSEEN, _MINE, _GONE, _EDGE):
        return state * 12
    return state * 12 + int(min(11, memory[m.RIVAL_TURNS] - memory[m.WHEN + card]))


@kernel
def _run_room(states: Ints, card: int) -> int:
    """How readily the rival could hold this card in a run: 0 to 19."""
    room = known = 0
    for side in (-1, 1):
        for distance in (1, 2):
            state = states[card + _PAD + side * distance]
            if state not in (_UNSEEN, _KNOWN):
                break
            room += 1
            known += state == _KNOWN
    return room * 4 + min(3, known)


@kernel
def look_up(memory: Ints, states: Ints, card: int, with_history: bool, rows: Ints) -> int:
    """Fills `rows` with the embeddings that describe this card, and says how many there are."""
    at, turn = card + _PAD, min(11, memory[m.RIVAL_TURNS])
    own, points = states[at], value(card) - 1
    last, second, third = recent_value(memory, 0), recent_value(memory, 1), recent_value(memory, 2)
    rows[0] = _RUN + states[at - 2] * 100 + states[at - 1] * 10 + states[at + 1]
    rows[1] = _RUN + states[at + 2] * 100 + states[at + 1] * 10 + states[at - 1]
    rows[2] = _FLANKS + states[at - 1] * 10 + states[at + 1]
    rows[3] = _RANK + min(own, 2) * 64 + _rank_counts(memory, card)
    rows[4] = _RANK_TURN + (card & 15) * 12 + turn
    rows[5] = _LAST + points * 11 + last
    rows[6] = _SECOND + points * 11 + second
    rows[7] = _THIRD + points * 11 + third
    rows[8] = _OWN_TURN + own * 12 + turn
    if not with_history:
        return PLAIN_LOOKUPS
    for index in range(2):
        side, slot = 2 * index - 1, PLAIN_LOOKUPS + 4 * index
        beside = states[at + side]
        counts = 0 if beside == _EDGE else _rank_counts(memory, card + side)
        rows[slot] = _NEXT_WHEN + _with_age(memory, states, card + side)
        rows[slot + 1] = _FAR_WHEN + _with_age(memory, states, card + 2 * side)
        rows[slot + 2] = _NEXT_RANK + beside * 64 + counts
        rows[slot + 3] = _FARTHEST + states[at + 3 * side]
    for index in range(3):
        twin = card + 16 * (index + 1) & 63
        rows[17 + 2 * index] = _TWIN_WHEN + _with_age(memory, states, twin)
        rows[18 + 2 * index] = _TWIN_RUN + states[twin + _PAD] * 20 + _run_room(states, twin)
    rows[23] = _TAKES + min(5, memory[m.RIVAL_TAKES]) * 2 + memory[m.RIVAL_JUST_TOOK]
    rows[24] = _STOCK + memory[m.STOCK]
    rows[25] = _SPREAD + min(last, second, third) * 11 + memory[m.LIMIT]
    rows[26] = _OWN_WHEN + _with_age(memory, states, card)
    return LOOKUPS


@kernel
def predict(embeddings: Floats, readout: Floats, rows: Ints, used: int, sums: Floats) -> None:
    """Leaves the four chances at the start of `sums`, and the hidden layer after them."""
    sums[:] = 0
    for index in range(used):
        row = rows[index]
        for column in range(len(sums)):
            sums[column] += embeddings[row, column]
    hidden = sums[OUTPUTS:]
    for unit in range(len(hidden)):
        hidden[unit] = max(hidden[unit], np.float32(0))
    for output in range(OUTPUTS):
        logit = sums[output]
        for unit in range(len(hidden)):
            logit += readout[output, unit] * hidden[unit]
        sums[output] = 1 / (1 + np.exp(-max(np.float32(-12), min(logit, np.float32(12)))))


@kernel
def estimate_beliefs(memory: Ints, embeddings: Floats, readout: Floats) -> Floats:
    """Indexed by HOLD and the rest, then by card."""
    beliefs = np.zeros((DRAWN + 1, 64), np.float32)
    states, rows = card_states(memory), np.empty(LOOKUPS, np.int64)
    sums = np.empty(embeddings.shape[1], np.float32)
    hidden_cards = m.unseen(memory)
    cards = hidden_cards | memory[m.HAND] | 1 << memory[m.UPCARD]
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        predict(
            embeddings, readout, rows, look_up(memory, states, card, readout.size > 0, rows), sums
        )
        for output in range(OUTPUTS):
            beliefs[output, card] = sums[output]
        beliefs[HOLD, card] *= hidden_cards >> card & 1
    _fit_to_hand(beliefs[HOLD], HAND_SIZE - count(memory[m.RIVAL_KNOWN]))
    in_stock = 1e-3
    for card in range(64):
        beliefs[DRAWN, card] = (hidden_cards >> card & 1) * max(0.0, 1 - beliefs[HOLD, card])
        in_stock += beliefs[DRAWN, card]
        beliefs[HOLD, card] += memory[m.RIVAL_KNOWN] >> card & 1
    for card in range(64):
        beliefs[DRAWN, card] /= in_stock
    return beliefs


@kernel
def _fit_to_hand(hold: Floats, hidden: int) -> None:
    """Scales all the odds alike, until the chances add up to the rival's hidden cards."""
    for _ in range(3):
        total = spread = 1e-4
        for chance in hold:
            total += chance
            spread += chance * (1 - chance)
        factor = np.float32(np.exp(max(-1.5, min(1.5, (hidden - total) / spread))))
        for card in range(len(hold)):
            hold[card] = hold[card] * factor / (1 + hold[card] * (factor - 1))
