"""What one finished deal shows of the rival's habits. Trained weights depend on the order."""

from typing import NamedTuple

from undercut.bots.kernels import retracing as t
from undercut.bots.kernels.bits import (
    count,
    has,
    highest,
    melders,
    neighbours,
    of_rank,
    only,
    rank_of,
    value,
)
from undercut.bots.kernels.compiler import Floats, Ints, kernel
from undercut.bots.kernels.deadwood import after_best_discard, solve
from undercut.bots.kernels.features import flag, put
from undercut.bots.kernels.offsets import Offsets

# The `hope` and `spread` of a greedy player, a hopeful one, and one who clings to every pair.
_STYLES = ((0.0, 0.2), (1.5, 1.2), (4.0, 2.5))


class Showdown(NamedTuple):
    """The rival's last hand, and whether they ended the deal with it."""

    turns: float
    limit_cut: float
    knocked: float
    went_gin: float
    knock_deadwood: float
    knock_lateness: float
    passed_a_knock: float
    passed_deadwood: float
    deadwood: float
    loose_cards: float
    highest_loose: float
    outs: float
    loose_kept_from_us: float
    last_discard_wasteful: float
    last_discard_waste: float


class Play(NamedTuple):
    """Counts over the rival's turns."""

    takes: float
    takes_left_unmelded: float
    turns_we_showed_cards: float
    discards_into_our_melds: float
    discards_near_our_cards: float
    discards_of_thrown_ranks: float
    early_discard_points: float
    early_low_discards: float
    rises: float


class StyleFit(NamedTuple):
    """One style's retracing."""

    surprise: float
    surprise_a_turn: float
    knocks_passed: float
    high_knocks_passed: float


_row = Offsets()
_SHOWDOWN = _row.take(len(Showdown._fields))
_PLAY = _row.take(len(Play._fields))
_FIT_SIZE = len(StyleFit._fields)
_FITS = _row.take(len(_STYLES) * _FIT_SIZE)
EVIDENCE = _row.end


@kernel
def _showdown(turns: Ints, hand: int, knocked: bool, limit: int) -> Showdown:
    last = turns[-1]
    left, loose = solve(hand)
    waste = left - after_best_discard(hand | only(last[t.THROWN]))
    passed = flag(not knocked and left <= limit)
    return Showdown(
        turns=min(len(turns), 20) / 8,
        limit_cut=1 - limit / 10,
        knocked=flag(knocked),
        went_gin=flag(knocked and left == 0),
        knock_deadwood=flag(knocked) * min(left, 10) / 5,
        knock_lateness=flag(knocked) * min(left, 6) * min(len(turns), 12) / 24,
        passed_a_knock=passed,
        passed_deadwood=passed * left / 5,
        deadwood=left / 25,
        loose_cards=count(loose) / 4,
        highest_loose=(value(highest(loose)) if loose else 0) / 10,
        outs=count(melders(loose) & ~last[t.PILE] & ~hand) / 3,
        loose_kept_from_us=1.0 * count(loose & melders(last[t.MY_KNOWN])),
        last_discard_wasteful=flag(waste > 0),
        last_discard_waste=min(waste, 8) / 4,
    )


@kernel
def _play(turns: Ints, hand: int) -> Play:
    melded = hand & ~solve(hand)[1]
    takes = unmelded = shown = fed = near = safe = early = low = rises = 0
    for number in range(len(turns)):
        turn = turns[number]
        card, mine = turn[t.THROWN], turn[t.MY_KNOWN]
        takes += turn[t.TOOK]
        unmelded += turn[t.TOOK] * (1 - has(melded, turn[t.UPCARD]))
        shown += mine != 0
        fed += has(melders(mine), card)
        near += has(neighbours(mine), card)
        safe += turn[t.PILE] & of_rank(rank_of(card)) != 0
        early += value(card) * (number < 3)
        low += value(card) <= 7 and number < 3
        rises += max(0, value(card) - value(turns[max(0, number - 1), t.THROWN]))
    return Play(
        takes=min(takes, 8) / 3,
        takes_left_unmelded=min(unmelded, 4) / 1.5,
        turns_we_showed_cards=min(shown, 16) / 6,
        discards_into_our_melds=min(fed, 3) / 1.5,
        discards_near_our_cards=min(near, 6) / 2,
        discards_of_thrown_ranks=min(safe, 16) / 5,
        early_discard_points=early / min(3, len(turns)) / 3 - 3,
        early_low_discards=low / 1.5,
        rises=min(rises, 40) / 10,
    )


@kernel
def gather_evidence(row: Floats, turns: Ints, hand: int, knocked: bool, limit: int) -> None:
    """`hand` is the ten cards that their last turn left. With no turns, it is all zeros."""
    row[:] = 0
    if not len(turns):
        return
    put(row, _SHOWDOWN, _showdown(turns, hand, knocked, limit))
    put(row, _PLAY, _play(turns, hand))
    for index, (hope, spread) in enumerate(_STYLES):
        surprise, passed, high_passed = t.retrace(turns, hand, limit, hope, spread)
        fit = StyleFit(
            surprise=min(surprise, 50) / 10 - 1,
            surprise_a_turn=min(surprise / len(turns), 4) - 1.5,
            knocks_passed=min(passed, 4) / 1.5,
            high_knocks_passed=min(high_passed, 3) / 1.0,
        )
        put(row, _FITS + index * _FIT_SIZE, fit)
