"""A view's `past`: the game's finished deals, as one seat saw them."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct

from undercut.protocol.frames import encode_frame
from undercut.protocol.outcomes import outcome_of
from undercut.protocol.views import Outcome
from undercut.rules.cards import HAND_SIZE, CardSet, card_named, card_set, cards_in, texts
from undercut.rules.deal import DEAD, result_of
from undercut.rules.errors import MalformedError
from undercut.rules.moves import action_named
from undercut.rules.settings import Rules
from undercut.rules.showdown import show_down
from undercut.rules.view import MAX_TURNS, PastDeal

# Two entries a turn, after two passes at most.
Log = Annotated[list[str], Meta(max_length=2 * MAX_TURNS + 2)]


class _Shown(Struct):
    hands: tuple[list[str], list[str]]


class PastFields(Struct):
    """What a bot needs of a finished deal. The rest of its result follows from these."""

    first_upcard: str
    log: Log
    result: _Shown


def write_past(past: Iterable[PastDeal], rules: Rules) -> bytes:
    """A JSON object with the one field, to be joined to a view."""
    return b'{"past":[%b]}' % b",".join([_encoded(deal, rules) for deal in past])


def read_past(deals: Iterable[PastFields]) -> tuple[PastDeal, ...]:
    past = []
    for index, fields in enumerate(deals):
        try:
            log = tuple(map(action_named, fields.log))
            past.append(PastDeal(card_named(fields.first_upcard), log, _hands_in(fields.result)))
        except MalformedError as error:
            # The place is written as the decoder's own errors write it.
            raise MalformedError(f"$.past[{index}]: {error}") from None
    return tuple(past)


# Each deal is sent again with every later move of its game.
@lru_cache(1024)
def _encoded(deal: PastDeal, rules: Rules) -> bytes:
    upcard, log, result = deal.first_upcard.text, texts(deal.log), _outcome(deal, rules)
    return encode_frame({"first_upcard": upcard, "log": log, "result": result})


def _outcome(deal: PastDeal, rules: Rules) -> Outcome:
    if not deal.log or deal.log[-1].verb != "knock":
        return outcome_of(DEAD, deal.hands, None)
    knocker, multiplier = deal.log[-1].seat, rules.multiplier_for(deal.first_upcard)
    shown = show_down(deal.hands[knocker], deal.hands[1 - knocker], rules, multiplier)
    return outcome_of(result_of(shown, knocker), deal.hands, shown)


def _hands_in(shown: _Shown) -> tuple[CardSet, CardSet]:
    """Compiled bots check no bounds, so they must never get an impossible hand."""
    first, second = map(_hand_of, shown.hands)
    if shared := first & second:
        raise MalformedError(f"Both hands hold {cards_in(shared)[0]}.")
    return first, second


def _hand_of(names: list[str]) -> CardSet:
    if len(names) not in (HAND_SIZE, HAND_SIZE + 1):
        raise MalformedError(f"A hand ends with 10 or 11 cards, not {len(names)}.")
    hand = card_set(map(card_named, names))
    if hand.bit_count() < len(names):
        twice = next(name for name in names if names.count(name) > 1)
        raise MalformedError(f"A hand holds {twice} twice.")
    return hand
