"""Follows the rival's deal backwards from the showdown, to see how well a style explains it.

The showdown gives their last hand. Each earlier one is known but for which card came from the
stock, so a few guesses are carried back, and those that explain the discards are kept.
"""

from math import exp, log
from typing import NamedTuple

import numpy as np

from undercut.bots.kernels.bits import count, first_card, has, melders, only, without_first
from undercut.bots.kernels.compiler import Floats, Ints, kernel
from undercut.bots.kernels.deadwood import deadwood, solve

# A turn of the rival's: the upcard, whether they took it, and their discard. Then as sets: the
# pile, and the cards that they and we were known to hold when it began.
UPCARD, TOOK, THROWN, PILE, THEIR_KNOWN, MY_KNOWN = range(6)
TURN_SIZE = 6

_GUESSES = 24
# The chance of a move that the style would never make.
_SLIP = 0.02
# Its multiples spread evenly, so that the guesses need no random numbers.
_GOLDEN = 0.6180339887


class Fit(NamedTuple):
    """How well one style explains a deal, and what the hands were if it does."""

    # The negative log chance of the rival's choices.
    surprise: float
    # Before their last turn: how often they could have knocked, and could have with 4 or more.
    knocks_passed: float
    high_knocks_passed: float


@kernel
def _discard_chance(held: int, thrown: int, live: int, hope: float, spread: float) -> float:
    """The style keeps the least deadwood, less `hope` for each out, give or take `spread`."""
    costs, cards, own = np.empty(count(held)), held, 0
    for index in range(len(costs)):
        bit = first_card(cards)
        cards ^= bit
        left, loose = solve(held ^ bit)
        costs[index] = left - hope * count(melders(loose) & live)
        own = index if bit == only(thrown) else own
    least, total = costs.min(), 0.0
    for cost in costs:
        total += exp((least - cost) / spread) if cost - least < 8 * spread else 0.0
    return (1 - _SLIP) * exp((least - costs[own]) / spread) / total + _SLIP / len(costs)


@kernel
def _one_of(cards: int, share: float) -> int:
    for _ in range(int(share * count(cards))):
        cards = without_first(cards)
    return first_card(cards)


@kernel
def _likeliest(hands: Ints, chances: Floats) -> Ints:
    """As many hands again, each repeated in proportion to its chance."""
    kept, step = np.empty_like(hands), chances.sum() / len(hands)
    source, covered = 0, chances[0]
    for index in range(len(hands)):
        while covered < (index + 0.5) * step and source + 1 < len(hands):
            source += 1
            covered += chances[source]
        kept[index] = hands[source]
    return kept


@kernel
def retrace(turns: Ints, last_hand: int, limit: int, hope: float, spread: float) -> Fit:
    """A hand never changes size, so turns that fit no real deal are only a poor fit."""
    hands, chances = np.full(_GUESSES, last_hand), np.empty(_GUESSES, np.float32)
    surprise = passed = high_passed = 0.0
    for number in range(len(turns) - 1, -1, -1):
        turn, chance, last = turns[number], 0.0, 0
        upcard, thrown = only(turn[UPCARD]), turn[THROWN]
        for index in range(_GUESSES):
            held = hands[index] | only(thrown)
            if hands[index] != last:
                chance = _discard_chance(held, thrown, ~(turn[PILE] | held), hope, spread)
                last = hands[index]
            share = (index + number * _GUESSES) * _GOLDEN % 1
            drawn = upcard if turn[TOOK] else _one_of(held & ~turn[THEIR_KNOWN], share)
            fits = held & drawn and not has(last, thrown)
            hands[index] = held ^ drawn if fits else last
            melds = deadwood(hands[index] | upcard) <= deadwood(hands[index])
            chances[index] = chance * (_SLIP if not fits or (melds and not turn[TOOK]) else 1.0)
            if number < len(turns) - 1 and deadwood(last) <= limit:
                passed += 1 / _GUESSES
                high_passed += (deadwood(last) >= 4) / _GUESSES
        surprise -= log(chances.mean())
        hands = _likeliest(hands, chances)
    return Fit(surprise, passed, high_passed)
