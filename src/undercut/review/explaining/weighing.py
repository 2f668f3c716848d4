"""What accounts for a gap: the grader prices both moves again, with one thing changed."""

from dataclasses import replace

import numpy as np

from undercut.bots.kernels import feature_names as f
from undercut.bots.kernels import options as o
from undercut.bots.kernels.beliefs import DANGER, GAIN, GIVES_GIN
from undercut.bots.kernels.compiler import Floats, Ints
from undercut.bots.kernels.features import describe
from undercut.bots.kernels.memory import NO_CARD
from undercut.bots.kernels.stakes import POINTS_A_UNIT, match_chances
from undercut.bots.network import score
from undercut.bots.network_player import described, weights_at
from undercut.bots.view_to_memory import memory_of
from undercut.bots.weight_files import EXPERT, Weights
from undercut.rules.cards import Card
from undercut.rules.moves import Move
from undercut.rules.settings import STANDARD
from undercut.rules.view import SeatView

_RISKS = [DANGER, GIVES_GIN, GAIN]
# What the rival may hold near the card thrown.
_NEARBY = [
    f.DISCARD + f.Discard._fields.index(name)
    for name in ("same_rank_held", "next_held", "next_but_one_held")
]


def gap_between(view: SeatView, best: Move, other: Move) -> float:
    """By the networks alone. For a take, give the discard or knock that follows it."""
    memory, options = memory_of(view), _options(best, other)
    return _gap(view, [described(each, memory, options)[0] for each in _networks()])


def gap_at_level_score(view: SeatView, best: Move, other: Move) -> float:
    rules = replace(view.rules, length="match", target=max(view.rules.target, STANDARD.target))
    return gap_between(view._replace(rules=rules, scores=(0, 0)), best, other)


def gap_if_as_safe(view: SeatView, best: Move, other: Move, cards: tuple[Card, Card]) -> float:
    """As if the rival were as likely to want one of these cards as the other."""
    memory, options, all_rows = memory_of(view), _options(best, other), []
    risks = np.ix_(_RISKS, [card.index for card in cards])
    for weights in _networks():
        rows, beliefs = described(weights, memory, options)
        beliefs[risks] = beliefs[risks].mean(axis=1, keepdims=True)
        describe(rows, memory, beliefs, match_chances(0), options)
        rows[:, _NEARBY] = rows[:, _NEARBY].mean(axis=0)
        all_rows.append(rows)
    return _gap(view, all_rows)


def gap_if_safe(view: SeatView, best: Move, other: Move, card: Card) -> float:
    """As if the rival were sure not to want this card."""
    memory, options, all_rows = memory_of(view), _options(best, other), []
    for weights in _networks():
        rows, beliefs = described(weights, memory, options)
        beliefs[_RISKS, card.index] = 0
        describe(rows, memory, beliefs, match_chances(0), options)
        all_rows.append(rows)
    return _gap(view, all_rows)


def _networks() -> list[Weights]:
    first = weights_at(EXPERT)
    assert first.second
    return [first, first.second]


def _options(*moves: Move) -> Ints:
    kinds = {"discard": o.SHED, "knock": o.KNOCK}
    return np.array(
        [(kinds.get(m.verb, o.DECLINE), m.card.index if m.card else NO_CARD) for m in moves],
        np.int64,
    )


def _gap(view: SeatView, all_rows: list[Floats]) -> float:
    scores = [score(w.actor, rows) for w, rows in zip(_networks(), all_rows, strict=True)]
    best, other = np.mean(scores, axis=0).tolist()
    return float(best - other) * POINTS_A_UNIT * view.rules.multiplier_for(view.first_upcard)
