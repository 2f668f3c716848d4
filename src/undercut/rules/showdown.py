"""What a knock scores: the knocker's melds, the defender's lay-offs, and the sum."""

from typing import Literal, NamedTuple

from undercut.rules.bits import (
    above,
    below,
    of_rank,
)
from undercut.rules.cards import HAND_SIZE, Card, CardSet, card_set, cards_in
from undercut.rules.melds import Arrangement, Meld, best_arrangement, best_arrangements, deadwood
from undercut.rules.settings import Rules

KnockKind = Literal["knock", "gin", "big_gin", "undercut"]


class Showdown(NamedTuple):
    """Both hands laid out after a knock, and what it scores."""

    kind: KnockKind
    points: int
    bonus: int
    multiplier: int
    knocker: Arrangement
    defender: Arrangement
    # The defender's cards laid off on each of the knocker's melds.
    layoffs: tuple[tuple[Card, ...], ...]

    @property
    def knocker_deadwood(self) -> int:
        return self.knocker.deadwood

    @property
    def defender_deadwood(self) -> int:
        """After lay-offs."""
        return self.defender.deadwood


def show_down(knocker: CardSet, defender: CardSet, rules: Rules, multiplier: int = 1) -> Showdown:
    spread, laid, left = max(
        (_defend(spread, defender) for spread in best_arrangements(knocker)),
        key=lambda defence: defence[2],
    )
    kind: KnockKind
    if knocker.bit_count() > HAND_SIZE:
        kind, bonus = "big_gin", rules.big_gin_bonus
    elif spread.deadwood == 0:
        kind, bonus = "gin", rules.gin_bonus
    elif left <= spread.deadwood:
        kind, bonus = "undercut", rules.undercut_bonus
    else:
        kind, bonus = "knock", 0
    points = (abs(left - spread.deadwood) + bonus) * multiplier
    layoffs = tuple(tuple(cards_in(cards)) for cards in laid)
    kept = best_arrangement(defender ^ sum(laid))
    return Showdown(kind, points, bonus, multiplier, spread, kept, layoffs)


def _defend(spread: Arrangement, defender: CardSet) -> tuple[Arrangement, tuple[CardSet, ...], int]:
    """The lay-offs that leave the least deadwood, with as few cards moved as that needs."""
    available = defender if spread.deadwood else 0
    plans: list[tuple[CardSet, ...]] = [()]
    for meld in spread.melds:
        plans = [
            (*plan, cards) for plan in plans for cards in _extensions(meld, available ^ sum(plan))
        ]
    left, _, best = min(
        (deadwood(defender ^ sum(plan)), sum(plan).bit_count(), plan) for plan in plans
    )
    return spread, best, left


def _extensions(meld: Meld, available: CardSet) -> list[CardSet]:
    """Every group of cards that could be added to a meld, the empty one included."""
    if meld[0].rank == meld[1].rank:
        fourth = available & of_rank(meld[0].rank) & ~card_set(meld)
        return [0, fourth] if fourth else [0]
    lower, higher = [0], [0]
    for groups, end, step in ((lower, meld[0].bit, below), (higher, meld[-1].bit, above)):
        while end := available & step(end, 1):
            groups.append(groups[-1] | end)
    return [low | high for low in lower for high in higher]
