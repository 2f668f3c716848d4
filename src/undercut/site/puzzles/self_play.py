"""Finds puzzles in matches that the expert plays against itself. It loads Numba."""

from collections.abc import Collection, Iterator
from random import Random

from undercut.review.appraisal import appraise
from undercut.rules.cards import DECK
from undercut.rules.deal import start_deal
from undercut.rules.match import start_match
from undercut.rules.settings import STANDARD
from undercut.site.puzzles.making import puzzle_in
from undercut.site.puzzles.puzzle import Puzzle, Shelf


def find_puzzles(seed: int, deals: int, wanted: Collection[Shelf]) -> Iterator[Puzzle]:
    """The caller may take shelves out of `wanted` as they fill."""
    chance, match = Random(seed), start_match(STANDARD, 0)
    for _ in range(deals):
        if match.winner is not None:
            match = start_match(STANDARD, match.dealer)
        deal = start_deal(STANDARD, chance.sample(DECK, len(DECK)), match.dealer)
        positions = []
        while not deal.result:
            view = deal.view(deal.turn, match.scores)
            positions.append((view, appraisal := appraise(view)))
            deal = deal.play(deal.turn, appraisal.best)
        match = match.after(deal.result)
        # One a seat, from any turn, since a hand changes little from one to the next.
        used = set()
        for view, appraisal in chance.sample(positions, len(positions)):
            if view.seat not in used and (puzzle := puzzle_in(view, appraisal, wanted)):
                used.add(view.seat)
                yield puzzle
