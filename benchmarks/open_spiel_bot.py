"""OpenSpiel's simple gin bot as an arena program:

    undercut arena expert "exec:python benchmarks/open_spiel_bot.py" --rules tournament

That bot reads only its own hand, the upcard and the knock limit, so each view becomes the
shortest OpenSpiel game that agrees on those. A replay of the whole log would not do: OpenSpiel
ends a deal early when the players keep taking upcards, and Undercut doesn't.
"""

import sys
from functools import cache

import pyspiel

from undercut.protocol.pipe import read_view
from undercut.rules.cards import DECK, Card, cards_in
from undercut.rules.errors import GinError
from undercut.rules.melds import deadwood_after_discards
from undercut.rules.moves import DISCARDS, DRAW, KNOCKS, PASS, TAKE, Move
from undercut.rules.view import SeatView

TAKE_UPCARD, KNOCK = 52, 55
# OpenSpiel numbers the suits spades, clubs, diamonds, hearts.
NUMBER_OF = {card: 13 * ((card.suit + 1) % 4) + card.rank for card in DECK}
CARD_OF = {number: card for card, number in NUMBER_OF.items()}


@cache
def game_and_bot(knock_limit: int) -> tuple[pyspiel.Game, pyspiel.Bot]:
    game = pyspiel.load_game("gin_rummy", {"knock_card": knock_limit})
    return game, pyspiel.make_simple_gin_rummy_bot(game.get_parameters(), 0)


def opening_with(game: pyspiel.Game, hand: list[Card], upcard: Card) -> pyspiel.State:
    rival = [card for card in DECK if card not in hand and card is not upcard][:10]
    state = game.new_initial_state()
    for card in (*hand, *rival, upcard):
        state.apply_action(NUMBER_OF[card])
    return state


def choose(view: SeatView) -> Move:
    if len(view.legal) == 1:
        return view.legal[0]
    game, bot = game_and_bot(view.knock_limit)
    bot.restart()
    hand = cards_in(view.hand)
    if view.phase != "discard":
        assert view.upcard
        takes = bot.step(opening_with(game, hand, view.upcard)) == TAKE_UPCARD
        return TAKE if takes else PASS if view.phase == "offer" else DRAW
    state = opening_with(game, hand[:-1], hand[-1])
    state.apply_action(TAKE_UPCARD)
    action, moves = bot.step(state), DISCARDS
    if action == KNOCK:
        state.apply_action(KNOCK)
        action, moves = bot.step(state), KNOCKS
    move = moves[CARD_OF[action]]
    return move if move in view.legal else next_best(view)


def next_best(view: SeatView) -> Move:
    """OpenSpiel lets a player throw back the card just taken. Undercut doesn't."""
    left = deadwood_after_discards(view.hand)
    return min(
        view.legal, key=lambda move: (left[move.card] if move.card else 0, move.verb != "knock")
    )


if __name__ == "__main__":
    try:
        for line in sys.stdin.buffer:
            print(choose(read_view(line)), flush=True)
    except GinError as error:
        sys.exit(f"open_spiel_bot: {error}")
