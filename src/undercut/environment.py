"""Gin Rummy as a PettingZoo AEC environment. docs/writing-a-bot.md gives the encoding."""

from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from undercut.arena.referee import is_stuck
from undercut.rules.cards import DECK, card_set, cards_in, texts
from undercut.rules.deal import FULL_STOCK, Deal, start_deal
from undercut.rules.errors import MalformedError
from undercut.rules.knowledge import knowledge_of
from undercut.rules.match import start_match
from undercut.rules.melds import deadwood
from undercut.rules.moves import BIG_GIN, DISCARDS, DRAW, KNOCKS, PASS, TAKE
from undercut.rules.settings import read_rules
from undercut.rules.view import SeatView

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "undercut.environment needs PettingZoo: install Undercut with its `research` extra."
    ) from error

__all__ = ["MOVES", "env", "raw_env"]

_MOVES = (*DISCARDS.values(), *KNOCKS.values(), DRAW, TAKE, PASS, BIG_GIN)
_ACTION_OF = {move: action for action, move in enumerate(_MOVES)}
# Each action's move, in the notation of the socket.
MOVES = tuple(map(str, _MOVES))

_AGENTS = ("player_0", "player_1")
_BITS = np.array([card.bit for card in DECK], np.int64)
_OBSERVATION_SIZE = 9 * len(DECK) + 10


class GinRummy(AECEnv):  # type: ignore[misc]
    """An episode is a match. Its winner gets 1 and its loser -1, and a tie gives 0."""

    metadata = {  # noqa: RUF012
        "name": "undercut_v0",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }

    agent_selection: str
    infos: dict[str, dict[str, int]]

    def __init__(
        self, rules: str = "standard", length: str = "match", render_mode: str | None = None
    ) -> None:
        super().__init__()
        if render_mode not in (None, "ansi"):
            raise MalformedError(f"render_mode must be 'ansi' or None, not {render_mode!r:.40}.")
        self.render_mode = render_mode
        self.possible_agents = list(_AGENTS)
        self.action_spaces = {agent: spaces.Discrete(len(MOVES)) for agent in _AGENTS}
        self.observation_spaces = {agent: _observation_space() for agent in _AGENTS}
        self._rules = read_rules(rules, length)
        self._chance = Random()

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._chance = Random(int(seed))
        self.agents = list(_AGENTS)
        self.rewards = dict.fromkeys(_AGENTS, 0.0)
        # Despite its name, PettingZoo requires this of every environment: `last` reads it.
        self._cumulative_rewards = dict.fromkeys(_AGENTS, 0.0)
        self.terminations = dict.fromkeys(_AGENTS, False)
        self.truncations = dict.fromkeys(_AGENTS, False)
        self._match = start_match(self._rules, self._chance.getrandbits(1))
        self._enter(self._new_deal())

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._remove_agent(action)
            return
        if action is None or action not in range(len(MOVES)):
            raise MalformedError(f"An action is from 0 to {len(MOVES) - 1}, not {action!r:.40}.")
        deal = self._deal.play(self._deal.turn, _MOVES[int(action)])
        if deal.result:
            self._match = self._match.after(deal.result)
            if self._match.is_over:
                if (winner := self._match.winner) is not None:
                    self.rewards = {_AGENTS[winner]: 1.0, _AGENTS[1 - winner]: -1.0}
                self.terminations = dict.fromkeys(_AGENTS, True)
                self._cumulative_rewards = dict(self.rewards)
            elif is_stuck(self._match):
                self.truncations = dict.fromkeys(_AGENTS, True)
            else:
                deal = self._new_deal()
        self._enter(deal)

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        view = self._deal.view(_AGENTS.index(agent), self._match.scores)
        mask = np.zeros(len(MOVES), np.int8)
        mask[[_ACTION_OF[move] for move in view.legal]] = 1
        return {"observation": _encoded(view), "action_mask": mask}

    def render(self) -> str | None:
        """What the agent to move can see."""
        if self.render_mode is None:
            return None
        view = self._deal.view(_AGENTS.index(self.agent_selection), self._match.scores)
        return (
            f"{self.agent_selection}, {view.phase}: {' '.join(texts(cards_in(view.hand)))}\n"
            f"upcard {view.upcard or 'none'}, stock {view.stock}, scores {view.scores}"
        )

    def close(self) -> None:
        pass

    def _remove_agent(self, action: int | None) -> None:
        """Once the episode is over, each agent takes one empty step to leave."""
        if action is not None:
            raise MalformedError(
                f"The episode is over: the only action is None, not {action!r:.40}."
            )
        leaving = self.agent_selection
        self.agents.remove(leaving)
        for by_agent in (self.terminations, self.truncations, self._cumulative_rewards, self.infos):
            del by_agent[leaving]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self.agent_selection = self.agents[0] if self.agents else _AGENTS[self._deal.turn]

    def _new_deal(self) -> Deal:
        return start_deal(self._rules, self._chance.sample(DECK, len(DECK)), self._match.dealer)

    def _enter(self, deal: Deal) -> None:
        self._deal = deal
        self.agent_selection = _AGENTS[deal.turn]
        self.infos = {agent: {"score": self._match.scores[s]} for s, agent in enumerate(_AGENTS)}


raw_env = GinRummy


def env(rules: str = "standard", length: str = "match", render_mode: str | None = None) -> AECEnv:
    """`rules` is a preset and any house rules, such as `oklahoma target=200`."""
    return OrderEnforcingWrapper(GinRummy(rules, length, render_mode))


def _observation_space() -> spaces.Dict:
    return spaces.Dict(
        {
            "observation": spaces.Box(0, 1, (_OBSERVATION_SIZE,), np.float32),
            "action_mask": spaces.Box(0, 1, (len(MOVES),), np.int8),
        }
    )


def _encoded(view: SeatView) -> NDArray[np.float32]:
    known, goal = knowledge_of(view), view.rules.goal
    planes = [
        view.hand,
        view.upcard.bit if view.upcard else 0,
        card_set(known.pile),
        known.rival_holds,
        card_set(known.rival_discards),
        card_set(known.rival_discards[-1:]),
        known.rival_declined,
        card_set(a.card for a in view.log if a.card and a.seat == view.seat and a.verb == "take"),
        known.unseen,
    ]
    numbers = [
        *(view.phase == phase for phase in ("offer", "draw", "discard")),
        view.dealer == view.seat,
        view.stock / FULL_STOCK,
        view.knock_limit / 10,
        view.rules.multiplier_for(view.first_upcard) - 1,
        min(1, deadwood(view.hand) / 100),
        *(min(1, view.scores[seat] / goal) if goal else 0 for seat in (view.seat, 1 - view.seat)),
    ]
    cards = np.array(planes, np.int64)[:, None] & _BITS != 0
    return np.concatenate([cards.ravel(), np.array(numbers, np.float32)], dtype=np.float32)
