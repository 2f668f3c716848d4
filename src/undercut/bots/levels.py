"""The levels that a player can choose."""

from undercut.bots import rule_of_thumb
from undercut.bots.rule_of_thumb import Habits
from undercut.rules.moves import Move
from undercut.rules.view import SeatView

LEVELS = {
    "beginner": "Clings to high pairs and never minds what you collect.",
    "casual": "Counts outs and watches your picks, but holds high cards too long.",
    "club": "Reads your hand and plans ahead, but knocks at the first chance.",
    "expert": "Our strongest. Knows when to wait for gin, and when to undercut you.",
}
DEFAULT_LEVEL = "casual"
# Machines' names, so that nobody takes one for a person.
BOT_NAMES = {"beginner": "Pip", "casual": "Bolt", "club": "Gizmo", "expert": "Dynamo"}

_HABITS = {
    "beginner": Habits(hope=4.5, caution=0.0, counts_cards=False, sloppiness=4.5),
    "casual": Habits(hope=2.2, caution=3.0, counts_cards=True, sloppiness=2.4),
}


def needs_kernels(level: str) -> bool:
    """Such a level's first move in a process can take many seconds."""
    return level not in _HABITS


def choose_move(level: str, view: SeatView, seed: int) -> Move:
    if len(view.legal) == 1:
        return view.legal[0]
    if level in _HABITS:
        return rule_of_thumb.choose(view, seed, _HABITS[level])
    from undercut.bots import expert, network_player

    if level == "club":
        return network_player.club_move(view, seed)
    return expert.expert_move(view, seed)
