"""Reads the rival's habits from this game's finished deals, one deal at a time."""

from functools import cache, lru_cache

import numpy as np

from undercut.bots.kernels import retracing as t
from undercut.bots.kernels.compiler import Floats, Ints
from undercut.bots.kernels.evidence import EVIDENCE, gather_evidence
from undercut.bots.kernels.habits import HABITS, READING, SEEN
from undercut.bots.network import outputs
from undercut.bots.weight_files import READER, Reader, load_reader
from undercut.rules.cards import HAND_SIZE
from undercut.rules.view import PastDeal, SeatView

UPDATER_INPUTS = READING + HABITS + EVIDENCE
# Few games in training are longer, and the work of one decision stays bounded.
MOST_DEALS = 16


@cache
def shipped_reader() -> Reader:
    return load_reader(READER)


def reading_of(view: SeatView) -> Floats:
    """All zeros until a deal has finished."""
    deals = view.past[-MOST_DEALS:]
    limits = tuple(view.rules.limit_for(deal.first_upcard) for deal in deals)
    reading: Floats = _reading_after(deals, limits, 1 - view.seat)[0]
    return reading


@lru_cache(maxsize=8192)
def _reading_after(deals: tuple[PastDeal, ...], limits: tuple[int, ...], rival: int) -> Floats:
    """Kept, since every decision of a deal asks for it, and the next deal's goes on from it."""
    if not deals:
        return np.zeros((1, READING), np.float32)
    before = _reading_after(deals[:-1], limits[:-1], rival)
    rows = updater_rows(before, evidence_in(deals[-1], rival, limits[-1])[None])
    return updated(before, outputs(shipped_reader().updater, rows))


def evidence_in(deal: PastDeal, rival: int, limit: int) -> Floats:
    evidence, hand = np.zeros(EVIDENCE, np.float32), deal.hands[rival]
    turns = _turns_in(deal, rival)
    # Big Gin throws no card to retrace from, and a program's `past` may contradict itself.
    if len(turns) and hand.bit_count() == HAND_SIZE and not hand >> int(turns[-1, t.THROWN]) & 1:
        knocked = deal.log[-1].verb == "knock" and deal.log[-1].seat == rival
        gather_evidence(evidence, turns, hand, knocked, limit)
    return evidence


def _turns_in(deal: PastDeal, rival: int) -> Ints:
    """The rival's turns, as `retrace` reads them."""
    upcard, pile, known = deal.first_upcard, deal.first_upcard.bit, [0, 0]
    turns, took = [], False
    for action in deal.log:
        seat, card = action.seat, action.card
        if action.verb in ("draw", "take"):
            took = action.verb == "take"
        elif card:
            if seat == rival:
                turns.append((upcard.index, took, card.index, pile, known[rival], known[1 - rival]))
            taken = upcard.bit * took
            known[seat] = (known[seat] | taken) & ~card.bit
            upcard, pile = card, pile & ~taken | card.bit
    return np.array(turns, np.int64).reshape(-1, t.TURN_SIZE)


def updater_rows(readings: Floats, evidence: Floats) -> Floats:
    """The habits are given as log odds too, which evidence adds to."""
    odds = np.arctanh(readings[:, :HABITS].clip(-0.999, 0.999)) / 2
    return np.hstack([readings, odds, evidence])


def updated(readings: Floats, log_odds: Floats) -> Floats:
    """The readings after a deal, from the updater's outputs."""
    return np.hstack([np.tanh(log_odds / 2), 0.4 + 0.6 * readings[:, SEEN:]])
