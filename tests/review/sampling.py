"""Checks the reasons for decisions from many deals: `python -m tests.review.sampling 20000`."""

import random
import sys
from collections import Counter

from tests.review.claims import CLAIMS, Position, claims_in
from undercut.bots.levels import choose_move
from undercut.review.grading import grade
from undercut.review.wording import reason_for
from undercut.rules.cards import DECK
from undercut.rules.deal import start_deal
from undercut.rules.moves import DISCARDS
from undercut.rules.settings import PRESETS, make_rules, read_rules

RULES = (
    *PRESETS.values(),
    make_rules("tournament", length="deal"),
    read_rules("standard deals=3"),
    read_rules("traditional target=50 knock_limit=6 gin_bonus=40 undercut_bonus=10"),
)


def _positions(seed, rules, scores, chance):
    """In some deals nobody knocks, so that the stock runs out."""
    levels, is_patient = chance.choices(("beginner", "casual", "club"), k=2), seed % 5 == 0
    deal = start_deal(rules, chance.sample(DECK, 52), seed % 2)
    while not deal.result:
        yield deal
        move = choose_move(levels[deal.turn], deal.view(deal.turn, scores), seed)
        deal = deal.play(deal.turn, DISCARDS[move.card] if is_patient and move.card else move)


def graded(seeds, each=1):
    """Some decisions from each deal. Its last and first are favoured, since they differ most."""
    for seed in seeds:
        chance = random.Random(seed)
        rules = chance.choice(RULES)
        scores = (chance.randrange(rules.goal or 1), chance.randrange(rules.goal or 1))
        choices = [deal for deal in _positions(seed, rules, scores, chance) if deal.legal()[1:]]
        for _ in range(each):
            deal = chance.choice(chance.choice((choices, choices, choices[:2], choices[-3:])))
            view = deal.view(deal.turn, scores)
            moves = [choose_move("beginner", view, seed + 1), chance.choice(view.legal)]
            yield deal, scores, grade(view, chance.choice(moves))


def check(decisions):
    """How often each pattern was told."""
    told = Counter()
    for deal, scores, decision in decisions:
        reason = reason_for(decision, decision.seat, room=999)
        told.update(claims_in(reason, Position(deal, scores, decision)))
    return told


if __name__ == "__main__":
    met = check(graded(range(10**6, 10**6 + int(sys.argv[1])), each=3))
    print(f"{met.total():,} sentences are true. Never told: {set(CLAIMS) - set(met) or 'none'}")
