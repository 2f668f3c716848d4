"""The deadwood calculator."""

from typing import Annotated

from fastapi import APIRouter, Body, Response

from undercut.protocol.outcomes import outcome_of, spread_of
from undercut.rules.calculator import arrange, settle
from undercut.rules.cards import HAND_SIZE, card_set
from undercut.rules.deal import result_of
from undercut.rules.errors import GinError
from undercut.rules.melds import deadwood_after_discards
from undercut.rules.typed import read_cards
from undercut.web import limits
from undercut.web.rendering import render, render_json

router = APIRouter(include_in_schema=False)


@router.get("/calculator")
async def calculator_page() -> Response:
    return render("calculator.html")


@router.post("/page/calculate", dependencies=[limits.by_address(limits.CALCULATIONS)])
async def calculate(hand: Annotated[str, Body()], rival: Annotated[str, Body()]) -> Response:
    answer: dict[str, object] = {"spreads": [spread_of(arrange(typed)) for typed in (hand, rival)]}
    hands = (card_set(read_cards(hand)), card_set(read_cards(rival)))
    if hands[0].bit_count() > HAND_SIZE:
        card, left = min(deadwood_after_discards(hands[0]).items(), key=lambda each: each[1])
        answer["note"] = f"Discarding the {card.label} leaves the least deadwood: {left}."
    elif hands[1]:
        try:
            shown = settle(hand, rival)
            answer["result"] = outcome_of(result_of(shown, 0), hands, shown)
        except GinError as error:
            answer["note"] = f"No showdown yet. {error}"
    return render_json(answer)
