"""The levels that a player can choose."""

from undercut.bots import rule_of_thumb
from undercut.rules.moves import Move
from undercut.rules.view import SeatView

LEVELS = ("beginner", "casual", "club", "expert")
DEFAULT_LEVEL = "casual"

_SOUND = rule_of_thumb.Habits(hope=0.8, caution=4.0, counts_cards=True, sloppiness=0.2)


def choose_move(level: str, view: SeatView, seed: int) -> Move:
    if len(view.legal) == 1:
        return view.legal[0]
    return rule_of_thumb.choose(view, seed, _SOUND)
