"""A rival that baits the expert: it knocks at every chance for two deals, then plays well.

Its cards are always the expert's without a reading. Run it through `exec:`.
"""

import sys

from undercut.bots.levels import choose_move
from undercut.bots.roster import warm_up
from undercut.protocol.pipe import read_view
from undercut.rules.melds import deadwood_after_discards
from undercut.rules.moves import Move
from undercut.rules.view import SeatView

_EAGER_DEALS = 2


def choose(view: SeatView) -> Move:
    knocks = [move for move in view.legal if move.verb == "knock"]
    if knocks and len(view.past) < _EAGER_DEALS:
        left = deadwood_after_discards(view.hand)
        return min(knocks, key=lambda move: left[move.card] if move.card else -1)
    return choose_move("expert", view._replace(past=()), 0)


if __name__ == "__main__":
    warm_up("expert")
    for line in sys.stdin.buffer:
        print(choose(read_view(line)), flush=True)
