"""The review of one fixed game, less its wording, kept under the version of its grader.

After raising `GRADER_VERSION`, run `python -m tests.review.pinning`.
"""

from pathlib import Path

import msgspec

from undercut.records.reader import read_record
from undercut.review.grading import review_deal
from undercut.review.report import reviewer

FOLDER = Path(__file__).with_name("pinned")
GAME = read_record((FOLDER / "game.txt").read_bytes())
PINNED = FOLDER / f"{reviewer()}.jsonl"


def without_wording(decision):
    """It keeps the kind of the cause. Options go by move, since near ties may swap."""
    fields = msgspec.to_builtins(decision)
    options = {option.pop("move"): option for option in fields["options"]}
    return fields | {"cause": decision.cause and fields["cause"]["kind"], "options": options}


def reviewed():
    """Each decision, with the position that it was made in."""
    for deal in GAME.replayed():
        review = review_deal(GAME.rules, deal.number, deal.record, deal.before.scores)
        for decision in review.decisions:
            yield without_wording(decision), deal.positions[decision.index]


if __name__ == "__main__":
    # Never overwritten: different numbers need a different version.
    with PINNED.open("xb") as file:
        file.write(msgspec.json.Encoder().encode_lines([decision for decision, _ in reviewed()]))
