import json

import pytest

from tests.review.pinning import PINNED, reviewed
from undercut.bots import endgame


def up_to_rounding(decision):
    """Machines round differently. The game has no loss near a tie or a verdict's threshold."""
    slack = {"loss": 0.015, "losses": 0.015, "expected": 0.15}
    return decision | {name: pytest.approx(decision[name], abs=slack[name]) for name in slack}


def test_a_review_changes_only_with_the_reviewers_name():
    pinned = map(json.loads, PINNED.read_bytes().splitlines())
    changed = [
        (position.stock, now)
        for (now, position), before in zip(reviewed(), pinned, strict=True)
        if now != up_to_rounding(before)
    ]
    advice = "Stored reviews are out of date: change reviewer(), then see pinning.py."
    assert [now for stock, now in changed if stock > endgame.STOCK] == [], advice
    # Rounding can tip one choice among the thousands in an endgame's playouts.
    assert len(changed) <= 2, advice
