"""The bot pipe: a seat's view as one line of JSON, which is how outside programs meet it."""

from dataclasses import replace
from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec import UNSET, Meta, UnsetType

from undercut.protocol.hollywood import with_hollywood
from undercut.protocol.moves import RESIGN, read_move
from undercut.protocol.past import Log, PastFields, read_past, write_past
from undercut.protocol.private import PrivateBuilder
from undercut.protocol.views import GameFacts, Outcome, Position, joined
from undercut.rules.cards import HAND_SIZE, card_named, card_set, texts
from undercut.rules.errors import MalformedError
from undercut.rules.hollywood import GAMES, Column, Hollywood
from undercut.rules.moves import TAKE, action_named
from undercut.rules.settings import Rules, custom_settings, make_rules
from undercut.rules.view import DealPhase, SeatView

_Points = Annotated[int, Meta(ge=0, le=1_000_000)]
_ByGame = Annotated[tuple[tuple[_Points, _Points], ...], Meta(min_length=GAMES, max_length=GAMES)]
_Reach = Annotated[int, Meta(ge=0, le=GAMES)]
_VERBS_BY_PHASE = {
    "offer": ("take", "pass"),
    "draw": ("draw", "take"),
    "discard": ("discard", "knock"),
    "showdown": ("next",),
}


class Context(NamedTuple):
    """What a line says that a seat's view of its deal doesn't hold."""

    step: int = 0
    # Both count from 1.
    match: int | UnsetType = UNSET
    deal: int | UnsetType = UNSET
    result: Outcome | None = None


class PipeFacts(GameFacts, gc=False):
    """On the pipe, where one program plays match after match."""

    match: int | UnsetType
    deal: int | UnsetType


class _Fields(msgspec.Struct):
    """What a bot needs. The other fields of a socket's view are ignored."""

    seat: Literal[0, 1]
    dealer: Literal[0, 1]
    phase: DealPhase
    hand: list[str]
    upcard: str | None
    first_upcard: str
    stock: Annotated[int, Meta(ge=0, le=31)]
    rules: str
    knock_limit: Annotated[int, Meta(ge=0, le=10)]
    target: int | None
    scores: tuple[_Points, _Points]
    log: Log
    legal: list[str]
    settings: Rules | None = None
    past: tuple[PastFields, ...] = ()
    columns: _ByGame | None = None
    column_deals: _ByGame = ((0, 0),) * GAMES
    reach: tuple[_Reach, _Reach] = (0, 0)


_decode = msgspec.json.Decoder(_Fields).decode
_encode = msgspec.json.Encoder().encode
_NO_CONTEXT = Context()


def write_view(view: SeatView, context: Context = _NO_CONTEXT) -> bytes:
    """For a seat that has a move to make. The line has no newline yet."""
    rules = view.rules
    position = Position(
        step=context.step,
        phase=view.phase,
        turn=None if view.phase == "showdown" else view.seat,
        upcard=view.upcard.text if view.upcard else None,
        stock=view.stock,
    )
    facts = PipeFacts(
        dealer=view.dealer,
        first_upcard=view.first_upcard.text,
        rules=rules.preset,
        settings=rules,
        knock_limit=view.knock_limit,
        multiplier=rules.multiplier_for(view.first_upcard),
        target=rules.goal,
        scores=view.scores,
        result=context.result,
        winner=None,
        match=context.match,
        deal=context.deal,
    )
    private = PrivateBuilder().build(view.seat, view.hand, texts(view.log), texts(view.legal))
    present = joined(joined(_encode(position), _encode(facts)), _encode(private))
    present = with_hollywood(present, view.hollywood, rules.target)
    return joined(present, write_past(view.past, rules))


def read_view(line: str | bytes) -> SeatView:
    """The view of a seat that has a move to make."""
    try:
        fields = _decode(line)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise MalformedError(f"That isn't a view: {error!s:.200}.") from None
    view = SeatView(
        fields.seat,
        fields.dealer,
        fields.phase,
        card_set(map(card_named, fields.hand)),
        None if fields.upcard is None else card_named(fields.upcard),
        card_named(fields.first_upcard),
        fields.stock,
        _rules_of(fields),
        fields.knock_limit,
        fields.scores,
        tuple(map(action_named, fields.log)),
        tuple(move for move in map(read_move, fields.legal) if move is not RESIGN),
        read_past(fields.past),
        _hollywood_of(fields),
    )
    if view.hand.bit_count() < len(fields.hand):
        twice = next(text for text in fields.hand if fields.hand.count(text) > 1)
        raise MalformedError(f"The hand holds {twice} twice.")
    _check_legal(view)
    _check_cards(view)
    return view


def _rules_of(fields: _Fields) -> Rules:
    preset = make_rules(fields.rules)
    rules = fields.settings or preset
    if not fields.settings and not preset.upcard_sets_limit:
        rules = replace(rules, knock_limit=fields.knock_limit)
    if fields.target is not None:
        rules = replace(rules, length="match", target=fields.target, deals=None)
    elif rules.deals is None:
        rules = replace(rules, length="deal")
    # Called for its range checks.
    make_rules(rules.preset, custom_settings(rules))
    return rules


def _hollywood_of(fields: _Fields) -> Hollywood | None:
    if fields.columns is None:
        return None
    return Hollywood(tuple(map(Column, fields.columns, fields.column_deals)), fields.reach)


def _check_legal(view: SeatView) -> None:
    if not view.legal:
        raise MalformedError("The view has no legal move: send it only on the seat's turn.")
    for move in view.legal:
        if move.verb not in _VERBS_BY_PHASE[view.phase]:
            raise MalformedError(f"'{move}' can't be legal in the {view.phase} phase.")
        if move.card and not move.card.bit & view.hand:
            raise MalformedError(f"'{move}' can't be legal: the card isn't in the hand.")
    if TAKE in view.legal and not view.upcard:
        raise MalformedError("'take' can't be legal with no upcard.")


def _check_cards(view: SeatView) -> None:
    """Compiled bots check no bounds, so they must never get an impossible hand."""
    if view.phase == "showdown":
        return
    held, due = view.hand.bit_count(), HAND_SIZE + (view.phase == "discard")
    if held != due:
        raise MalformedError(f"A hand in the {view.phase} phase has {due} cards, not {held}.")
    if view.upcard and view.upcard.bit & view.hand:
        raise MalformedError(f"{view.upcard} is both the upcard and in the hand.")
    drawn = view.log[-1].card if view.log and view.log[-1].verb in ("draw", "take") else None
    if view.phase == "discard" and drawn and not drawn.bit & view.hand:
        raise MalformedError(f"The log ends with '{view.log[-1]}', but the hand lacks that card.")
