import random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from tests.positions import with_unseen_shuffled
from undercut.bots import simple
from undercut.environment import MOVES, env
from undercut.rules.settings import PRESETS

# PettingZoo warns about masked observations in every environment but its own.
pytestmark = pytest.mark.filterwarnings("ignore:Observation:UserWarning")


def sensible_action(game):
    deal = game.unwrapped._deal
    return MOVES.index(str(simple.choose(deal.view(deal.turn, (0, 0)), 0)))


@pytest.mark.parametrize(
    ("rules", "length"), [*((name, "deal") for name in PRESETS), ("oklahoma target=25", "match")]
)
def test_pettingzoos_api_test(rules, length):
    game = env(rules=rules, length=length)
    game.reset(seed=0)
    for seed, agent in enumerate(game.agents):
        game.action_space(agent).seed(seed)
    api_test(game, num_cycles=200)


def test_pettingzoos_seed_test():
    seed_test(env, num_cycles=200)


def test_the_winner_of_the_match_is_rewarded():
    game, endings = env("tournament", render_mode="ansi"), {}
    game.reset(seed=1)
    assert "offer" in game.render()
    for agent in game.agent_iter():
        seen, reward, over, _, info = game.last()
        assert game.observation_space(agent).contains(seen)
        if over:
            endings[reward] = info["score"]
        else:
            legal = {MOVES[action] for action in np.flatnonzero(seen["action_mask"])}
            assert (legal, reward) == (set(map(str, game.unwrapped._deal.legal())), 0)
        game.step(None if over else sensible_action(game))
    assert endings[1] >= 100 > endings[-1]


def test_unseen_cards_never_change_an_observation():
    game, chance = env(length="deal").unwrapped, random.Random(0)
    game.reset(seed=2)
    while not any(game.terminations.values()):
        real = game._deal
        for seat, agent in enumerate(game.agents):
            before = game.observe(agent)
            game._deal = with_unseen_shuffled(real, seat, chance)
            np.testing.assert_equal(game.observe(agent), before)
            game._deal = real
        game.step(sensible_action(game))


def test_endless_dead_deals_truncate_the_episode():
    game = env().unwrapped
    game.reset(seed=0)
    while not all(game.truncations.values()):
        game.step(MOVES.index(str(game._deal.legal()[0])))
    assert not any(game.terminations.values())


@pytest.mark.parametrize("action", [-1, 108, None, MOVES.index("pass")])
def test_a_bad_action_is_refused_and_changes_nothing(action):
    game = env()
    game.reset(seed=0)
    before = game.last()
    with pytest.raises(ValueError, match=r"action|Draw"):
        game.step(action)
    np.testing.assert_equal(game.last(), before)
