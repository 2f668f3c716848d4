"""What the rival probably holds, and what each card would do for them.

Each card's situation is a list of rows of the embeddings, which are summed. A row is four logits,
then the inputs to a hidden layer, which the readout adds to the logits. The logits alone are the
plain recipe's beliefs; the hidden layer also reads when each nearby card was taken or refused.
"""

import numpy as np

from undercut.bots.kernels import memory as m
from undercut.bots.kernels.bits import (
    count,
    first_index,
    has,
    of_rank,
    only,
    rank_of,
    suits_along,
    value,
    without_first,
)
from undercut.bots.kernels.compiler import Floats, Ints, kernel
from undercut.bots.kernels.offsets import Offsets
from undercut.rules.cards import ALL_CARDS, HAND_SIZE

# The chances that the rival holds a card, would meld it, and would go gin with it; then how far
# it would cut their deadwood, in twenties; then the chance that it is the stock's top card.
HOLD, DANGER, GIVES_GIN, GAIN, DRAWN = range(5)
OUTPUTS = 4
# A readout made for one rival has one more row, which is added to the hidden layer.
HIDDEN_BIAS = OUTPUTS

_UNSEEN, _MINE, _KNOWN, _OLD_DISCARD, _DISCARD, _LAST_DISCARD, _DECLINED = range(7)
_GONE, _MINE_REFUSED, _EDGE = range(7, 10)
# States are stored three places along, so that a card's neighbours can always be read.
_PAD = 3

# Where each kind of look-up starts. Trained weights depend on the order.
_rows = Offsets()
_RUN = _rows.take(1000)
_FLANKS = _rows.take(100)
_RANK = _rows.take(192)
_RANK_TURN = _rows.take(156)
_LAST = _rows.take(110)
_SECOND = _rows.take(110)
_THIRD = _rows.take(110)
_OWN_TURN = _rows.take(120)
_NEXT_WHEN = _rows.take(120)
_FAR_WHEN = _rows.take(120)
_TWIN_WHEN = _rows.take(120)
_TWIN_RUN = _rows.take(200)
_NEXT_RANK = _rows.take(640)
_FARTHEST = _rows.take(10)
_TAKES = _rows.take(12)
_STOCK = _rows.take(32)
_SPREAD = _rows.take(121)
_OWN_WHEN = _rows.take(120)
EMBEDDING_ROWS = _rows.end
MOST_LOOKUPS = 27


@kernel
def card_states(memory: Ints) -> Ints:
    states = np.full(64 + 2 * _PAD, _EDGE, np.int64)
    refused = memory[m.RIVAL_DISCARDS] | memory[m.RIVAL_DECLINED]
    for card in range(64):
        bit = only(card)
        if not bit & ALL_CARDS:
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
    others = of_rank(rank_of(card)) & ~only(card)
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
def _append(rows: Ints, used: int, row: int) -> int:
    rows[used] = row
    return used + 1


@kernel
def look_up(memory: Ints, states: Ints, card: int, with_history: bool, rows: Ints) -> int:
    """Fills `rows` with the embeddings that describe this card, and says how many there are."""
    at, turn, used = card + _PAD, min(11, memory[m.RIVAL_TURNS]), 0
    own, points = states[at], value(card) - 1
    last, second, third = recent_value(memory, 0), recent_value(memory, 1), recent_value(memory, 2)
    used = _append(rows, used, _RUN + states[at - 2] * 100 + states[at - 1] * 10 + states[at + 1])
    used = _append(rows, used, _RUN + states[at + 2] * 100 + states[at + 1] * 10 + states[at - 1])
    used = _append(rows, used, _FLANKS + states[at - 1] * 10 + states[at + 1])
    used = _append(rows, used, _RANK + min(own, 2) * 64 + _rank_counts(memory, card))
    used = _append(rows, used, _RANK_TURN + rank_of(card) * 12 + turn)
    used = _append(rows, used, _LAST + points * 11 + last)
    used = _append(rows, used, _SECOND + points * 11 + second)
    used = _append(rows, used, _THIRD + points * 11 + third)
    used = _append(rows, used, _OWN_TURN + own * 12 + turn)
    if not with_history:
        return used
    for side in (-1, 1):
        adjacent = states[at + side]
        counts = 0 if adjacent == _EDGE else _rank_counts(memory, card + side)
        used = _append(rows, used, _NEXT_WHEN + _with_age(memory, states, card + side))
        used = _append(rows, used, _FAR_WHEN + _with_age(memory, states, card + 2 * side))
        used = _append(rows, used, _NEXT_RANK + adjacent * 64 + counts)
        used = _append(rows, used, _FARTHEST + states[at + 3 * side])
    for steps in range(1, 4):
        twin = suits_along(card, steps)
        used = _append(rows, used, _TWIN_WHEN + _with_age(memory, states, twin))
        used = _append(rows, used, _TWIN_RUN + states[twin + _PAD] * 20 + _run_room(states, twin))
    used = _append(
        rows, used, _TAKES + min(5, memory[m.RIVAL_TAKES]) * 2 + memory[m.RIVAL_JUST_TOOK]
    )
    used = _append(rows, used, _STOCK + memory[m.STOCK])
    used = _append(rows, used, _SPREAD + min(last, second, third) * 11 + memory[m.LIMIT])
    return _append(rows, used, _OWN_WHEN + _with_age(memory, states, card))


@kernel
def predict(embeddings: Floats, readout: Floats, rows: Ints, used: int, sums: Floats) -> None:
    """Leaves the four chances at the start of `sums`, and the hidden layer after them."""
    sums[:] = 0
    for index in range(used):
        row = rows[index]
        for column in range(len(sums)):
            sums[column] += embeddings[row, column]
    hidden = sums[OUTPUTS:]
    if len(readout) > HIDDEN_BIAS:
        for unit in range(len(hidden)):
            hidden[unit] += readout[HIDDEN_BIAS, unit]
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
    states, rows = card_states(memory), np.empty(MOST_LOOKUPS, np.int64)
    sums = np.empty(embeddings.shape[1], np.float32)
    hidden_cards = m.unseen(memory)
    cards = hidden_cards | memory[m.HAND] | only(memory[m.UPCARD])
    while cards:
        card = first_index(cards)
        cards = without_first(cards)
        predict(
            embeddings, readout, rows, look_up(memory, states, card, readout.size > 0, rows), sums
        )
        for output in range(OUTPUTS):
            beliefs[output, card] = sums[output]
        beliefs[HOLD, card] *= has(hidden_cards, card)
    _fit_to_hand(beliefs[HOLD], HAND_SIZE - count(memory[m.RIVAL_KNOWN]))
    in_stock = 1e-3
    for card in range(64):
        beliefs[DRAWN, card] = has(hidden_cards, card) * max(0.0, 1 - beliefs[HOLD, card])
        in_stock += beliefs[DRAWN, card]
        beliefs[HOLD, card] += has(memory[m.RIVAL_KNOWN], card)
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
