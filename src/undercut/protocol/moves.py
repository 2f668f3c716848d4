"""The whole notation of moves: those of the cards, and the two that touch no card."""

from undercut.rules.errors import MalformedError
from undercut.rules.moves import MOVES, Move


class _CardlessMove(Move):
    __slots__ = ()

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return read_move, (self.text,)


NEXT: Move = _CardlessMove("next")
RESIGN: Move = _CardlessMove("resign")

_BY_TEXT = {move.text: move for move in (*MOVES, NEXT, RESIGN)}


def read_move(text: str) -> Move:
    try:
        return _BY_TEXT[text]
    except KeyError:
        # The text isn't echoed: an error must never name a card.
        raise MalformedError(
            "A move is draw, take, pass, discard CARD, knock CARD, knock, next or resign."
        ) from None
