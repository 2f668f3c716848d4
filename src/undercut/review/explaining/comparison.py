"""Two moves in one position, with all that is known of them."""

from typing import NamedTuple, TypedDict

from undercut.review.appraisal import Appraisal
from undercut.review.causes import Chances, Needs
from undercut.review.outlook import Outlook
from undercut.rules.knowledge import Knowledge
from undercut.rules.moves import Move
from undercut.rules.view import SeatView


class Common(TypedDict):
    """The fields of `Compared`."""

    other: str
    gap: float
    upcard: str | None
    needs: Needs | None


class Comparison(NamedTuple):
    """The best move against one other."""

    view: SeatView
    known: Knowledge
    appraisal: Appraisal
    other: Move
    # Given if the score accounts for most of the gap.
    needs: Needs | None

    @property
    def best(self) -> Move:
        return self.appraisal.best

    @property
    def gap(self) -> float:
        return self.appraisal.losses[self.other]

    @property
    def outlooks(self) -> tuple[Outlook, Outlook]:
        return self.appraisal.outlooks[self.best], self.appraisal.outlooks[self.other]

    @property
    def wins(self) -> Chances:
        return Chances(*(round(each.wins, 3) for each in self.outlooks))

    @property
    def common(self) -> Common:
        upcard = self.view.upcard if self.view.phase != "discard" else None
        text = upcard.text if upcard else None
        return {"other": self.other.text, "gap": self.gap, "upcard": text, "needs": self.needs}


def needs_in(view: SeatView) -> Needs | None:
    """None where no one target decides: in Hollywood, or a fixed number of deals."""
    goal, mine, theirs = view.rules.goal, view.scores[view.seat], view.scores[1 - view.seat]
    if view.rules.length == "deal":
        return Needs(0, 0)
    return Needs(goal - mine, goal - theirs) if goal and not view.hollywood else None
