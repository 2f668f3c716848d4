"""A bot's randomness: fixed by the seed and the view, so that a bot needs no memory."""

from random import Random

from undercut.rules.view import SeatView


def random_for(view: SeatView, seed: int) -> Random:
    return Random(f"{seed} {view.hand} {view.upcard} {view.stock} {len(view.log)}")
