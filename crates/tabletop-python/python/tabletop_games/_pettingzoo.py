"""Either game as a PettingZoo environment, in which every seat is an agent."""

import json
import operator
import secrets
from typing import Any, SupportsIndex, TypeAlias

from gymnasium import spaces
from pettingzoo import AECEnv

from . import _spaces
from ._arguments import RENDER_MODES, checked_options, checked_render_mode
from ._core import Table, sizes
from ._types import Cards, Game, Json, Observation

Checked: TypeAlias = AECEnv[str, Observation, SupportsIndex | None]


class TableEnv(AECEnv[str, Observation, SupportsIndex | None]):
    """The agents are `player_0` and so on, by seat. `table` is the game, with its secrets."""

    def __init__(
        self,
        game: Game,
        rules: Json | None,
        cards: Cards | None,
        render_mode: str | None,
    ) -> None:
        self.metadata = {
            "name": f"{game}_v0",
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
            "render_fps": 1,
        }
        self.render_mode = checked_render_mode(render_mode)
        self.table = Table(game, 0, rules=rules, cards=cards)
        self.possible_agents = [f"player_{seat}" for seat in range(sizes(game)[0])]
        agents = self.possible_agents
        self.observation_spaces = {a: _spaces.observation_space(game) for a in agents}
        self.action_spaces = {agent: _spaces.action_space(game) for agent in agents}
        # The header has the settings as they were read, so a card file is read only once.
        self._header = _header_of(self.table)
        self._seed: int | None = None
        self._game_number = 0
        self._chosen: list[int] = []
        self._rendered = 0

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Json | None = None) -> None:
        """Begins game 1 of `seed`, or else the next game. `options` may set the `game_number`."""
        game_number = self._game_number + 1 if seed is None else 1
        game_number = checked_options(options).get("game_number", game_number)
        if seed is None:
            seed = secrets.randbits(53) if self._seed is None else self._seed
        rules, cards = self._header["rules"], self._header.get("cards")
        self.table = Table(self.table.game, seed, game_number, rules, cards)
        self._seed, self._game_number = seed, game_number
        self._chosen, self._rendered = [], 0

        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._follow_table()

    def observe(self, agent: str) -> Observation:
        if agent not in self.possible_agents:
            raise ValueError(f"there is no agent {agent!r}: see possible_agents")
        seat = self.possible_agents.index(agent)
        return self.table.observe(seat, self._chosen if seat == self.table.turn else [])

    def step(self, action: SupportsIndex | None) -> None:
        # A wrapper may have ended the game for its agents.
        agent = self.agent_selection
        if self.table.turn is None or self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        if action is None:
            raise TypeError(f"{self.agent_selection} must act, so its action cannot be None")
        chosen = [*self._chosen, operator.index(action)]
        move = self.table.move_for(chosen)
        self._chosen = chosen if move is None else []
        if move is not None:
            self.table.act(move)
            self._follow_table()

    def render(self) -> str | None:
        """What an onlooker has seen: all of it as text, or what is new on standard output."""
        if self.render_mode is None:
            return None
        text = self.table.transcript()
        if self.render_mode == "ansi":
            return text
        print(text[self._rendered :], end="")
        self._rendered = len(text)
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _follow_table(self) -> None:
        if (turn := self.table.turn) is not None:
            self.agent_selection = self.possible_agents[turn]
        else:
            self.rewards = dict(zip(self.agents, self.table.rewards(), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
        if self.render_mode == "human":
            self.render()


def _header_of(table: Table) -> Json:
    header: Json = json.loads(table.record().partition("\n")[0])
    return header
