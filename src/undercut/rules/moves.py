"""Moves of the cards, and their one notation: `draw`, `discard 7H`, `knock`."""

from undercut.rules.cards import DECK, Card
from undercut.rules.errors import MalformedError


class Move:
    """What a player does. There is one instance of each, so moves compare by identity."""

    __slots__ = ("card", "text", "verb")

    def __init__(self, verb: str, card: Card | None = None) -> None:
        self.verb = verb
        self.card = card
        self.text = f"{verb} {card}" if card else verb

    def __repr__(self) -> str:
        return self.text

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return move_named, (self.text,)


DRAW = Move("draw")
TAKE = Move("take")
PASS = Move("pass")
BIG_GIN = Move("knock")
DISCARDS = {card: Move("discard", card) for card in DECK}
KNOCKS = {card: Move("knock", card) for card in DECK}

MOVES = (DRAW, TAKE, PASS, BIG_GIN, *DISCARDS.values(), *KNOCKS.values())
_BY_TEXT = {move.text: move for move in MOVES}


def move_named(text: str) -> Move:
    try:
        return _BY_TEXT[text]
    except KeyError:
        # The text isn't echoed: an error must never name a card.
        raise MalformedError(
            "A move is draw, take, pass, discard CARD, knock CARD or knock."
        ) from None


class Action:
    """A move as the log shows it, with the card that a draw or a take turned out to be."""

    __slots__ = ("card", "hidden", "move", "seat", "seen_by", "text", "verb")

    def __init__(self, seat: int, verb: str, card: Card | None) -> None:
        self.seat = seat
        self.verb = verb
        self.card = card
        self.move = move_named(verb if verb in ("draw", "take") or not card else f"{verb} {card}")
        self.text = f"{seat} {verb} {card}" if card else f"{seat} {verb}"
        # The same action as the rival sees it.
        self.hidden: Action = _HIDDEN_DRAWS[seat] if verb == "draw" and card else self
        self.seen_by = (self.hidden, self) if seat else (self, self.hidden)

    def __repr__(self) -> str:
        return self.text

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return action_named, (self.text,)


_HIDDEN_DRAWS: list[Action] = [Action(seat, "draw", None) for seat in (0, 1)]
_CARDS_BY_VERB: dict[str, tuple[Card | None, ...]] = {
    "draw": DECK,
    "take": DECK,
    "pass": (None,),
    "discard": DECK,
    "knock": (*DECK, None),
}
ACTIONS = {
    (seat, verb, card): Action(seat, verb, card)
    for seat in (0, 1)
    for verb, cards in _CARDS_BY_VERB.items()
    for card in cards
}
_ACTION_BY_TEXT = {seen.text: seen for a in ACTIONS.values() for seen in (a, a.hidden)}


def action_named(text: str) -> Action:
    try:
        return _ACTION_BY_TEXT[text]
    except KeyError:
        raise MalformedError(f"{text[:30]!r} is not a log entry like '1 take 7H'.") from None
