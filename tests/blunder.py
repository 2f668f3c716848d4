"""A short game between friends, in which seat 1 throws away gin."""

from tests.client import Player, is_over
from tests.rigging import FAR_FROM_MELDS, ONE_FROM_GIN, rewrite, with_cards

HAND = ONE_FROM_GIN["first"].split()
CARDS = {"first": FAR_FROM_MELDS, "second": " ".join(HAND), "upcard": "KH", "stock": "QS TC JH QD"}
MOVES = ("draw", "discard QS", "draw", "discard TC", "draw", "discard JH")
BLUNDER = MOVES.index("discard TC")


def blundered_game(server, moves=MOVES, resigns=True):
    """Both seats, once North has resigned in the first deal."""
    north, south = Player(server), Player(server, "South")
    table = north.create()
    south.join(table)
    rewrite(server, table, lambda stored: with_cards(stored, **CARDS))
    seats = [north.sit(table), south.sit(table)]
    for made, move in enumerate(moves):
        mover = seats[made // 2 % 2]
        mover.until(lambda view, made=made: len(view["log"]) == made and view["legal"])
        mover.play(move)
    if resigns:
        seats[0].until(lambda view: len(view["log"]) == len(moves))
        seats[0].play("resign")
        seats[1].until(is_over)
    return seats
