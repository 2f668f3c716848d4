import random

import pyspiel
import pytest

from benchmarks.open_spiel_bot import KNOCK, NUMBER_OF, choose
from tests.arena.programs import ROOT, python
from undercut.arena.run import run_arena
from undercut.rules.cards import DECK
from undercut.rules.deal import start_deal
from undercut.rules.settings import PRESETS

TOURNAMENT = PRESETS["tournament"]
ACTION_OF = {"take": 52, "draw": 53, "pass": 54, "knock": KNOCK}


@pytest.mark.parametrize("seed", range(20))
def test_it_moves_as_the_bot_does_in_a_real_open_spiel_game(seed):
    deal = start_deal(TOURNAMENT, random.Random(seed).sample(DECK, 52), dealer=1)
    game = pyspiel.load_game("gin_rummy")
    bots = [pyspiel.make_simple_gin_rummy_bot(game.get_parameters(), seat) for seat in (0, 1)]
    state = game.new_initial_state()
    for card in deal.deck[:21]:
        state.apply_action(NUMBER_OF[card])
    while not deal.result:
        seat, move = deal.turn, choose(deal.view(deal.turn, (0, 0)))
        deal = deal.play(seat, move)
        for action in (ACTION_OF.get(move.verb), NUMBER_OF.get(move.card)):
            if action is not None:
                assert bots[seat].step(state) == action
                state.apply_action(action)
        if move.verb == "draw":
            state.apply_action(NUMBER_OF[deal.log[-1].card])


def test_it_runs_in_the_arena():
    program = "exec:" + python(ROOT / "benchmarks/open_spiel_bot.py")
    assert run_arena(program, "simple", 2, rules=TOURNAMENT, jobs=1).incidents == []
