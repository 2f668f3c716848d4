"""A deal in which seat 0 breaks a meld, where several other discards are about as good."""

from tests.rigging import FAR_FROM_MELDS

CARDS = {"first": "AS 2S 3S 4H 4D 4C KC JD 9H 7D", "second": FAR_FROM_MELDS}
CARDS |= {"upcard": "TS", "stock": "KH"}
MOVES = ("draw", "discard 4H")
# Its deal and its index.
PLACE = (1, 1)
