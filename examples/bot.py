"""Takes the upcard if that sheds more than five points, and knocks as soon as it can."""

import json
import sys

from undercut import arrange


def deadwood_without(card: str, hand: list[str]) -> int:
    return arrange([other for other in hand if other != card]).deadwood


for line in sys.stdin:
    view = json.loads(line)
    hand, legal = view["hand"], view["legal"]
    if view["phase"] == "discard":
        knocks = [move for move in legal if move.startswith("knock")]
        move = min(knocks or legal, key=lambda move: deadwood_without(move[-2:], hand))
    elif "take" in legal:
        best = min(deadwood_without(card, [*hand, view["upcard"]]) for card in hand)
        move = "take" if best < view["deadwood"] - 5 else "pass" if "pass" in legal else "draw"
    else:
        move = legal[0]
    print(move, flush=True)
