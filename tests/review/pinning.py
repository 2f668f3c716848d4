"""The review of one fixed game, kept under the name of the reviewer that made it.

After changing `reviewer()`, run `python -m tests.review.pinning` and delete the old file.
"""

from pathlib import Path

import msgspec

from undercut.records.reader import read_record
from undercut.review.grading import review_deal
from undercut.review.report import reviewer

FOLDER = Path(__file__).with_name("pinned")
GAME = read_record((FOLDER / "game.txt").read_bytes())
PINNED = FOLDER / f"{reviewer()}.jsonl"


def reviewed():
    """Each decision, with the position that it was made in."""
    for deal in GAME.replayed():
        review = review_deal(GAME.rules, deal.number, deal.record, deal.before.scores)
        for decision in review.decisions:
            yield msgspec.to_builtins(decision), deal.positions[decision.index]


if __name__ == "__main__":
    # Never overwritten: a different review needs a different reviewer.
    with PINNED.open("xb") as file:
        file.write(msgspec.json.Encoder().encode_lines([decision for decision, _ in reviewed()]))
