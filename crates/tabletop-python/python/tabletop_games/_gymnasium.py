"""One learner against bots and policies, as Gymnasium environments."""

import operator
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from . import _spaces
from ._arguments import RENDER_MODES, checked_render_mode
from ._core import IllegalMoveError, sizes
from ._games import Games
from ._types import Cards, Game, Json, Observation, Opponents

_METADATA: Json = {"render_modes": RENDER_MODES, "render_fps": 1}


class _WithOpponents:
    _games: Games

    @property
    def opponents(self) -> Opponents:
        """A bot's name or a policy, or one for each seat after the learner's.

        New ones take over the games in play, and know all that their seats have seen.
        """
        return self._games.opponents

    @opponents.setter
    def opponents(self, opponents: Opponents) -> None:
        self._games.set_opponents(opponents)


class VectorEnv(_WithOpponents, gymnasium.vector.VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """`num_envs` games at once, stepped in Rust.

    A policy among the `opponents` is given a batch of observations, and gives an action for each.
    Each new game takes the seed's next game number, and the learner moves on by one seat. A game
    that has ended ignores its next action, and begins again. A large batch uses every core, or at
    most `threads`, with the same results.
    """

    def __init__(
        self,
        game: Game,
        num_envs: int,
        opponents: Opponents = "greedy",
        *,
        rules: Json | None = None,
        cards: Cards | None = None,
        render_mode: str | None = None,
        threads: int | None = None,
        max_episode_steps: None = None,
    ) -> None:
        if max_episode_steps is not None:
            raise ValueError('max_episode_steps is not supported: use rules={"max_rounds": N}')
        self._games = Games(game, num_envs, rules, cards, batched=True)
        self._games.core.set_threads(threads)
        self.opponents = opponents
        self.metadata = {**_METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}
        self.render_mode = checked_render_mode(render_mode)
        self.num_envs = num_envs
        self.single_observation_space = _spaces.observation_space(game)
        self.single_action_space = _spaces.action_space(game)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    @property
    def game_numbers(self) -> list[int]:
        """The number of each present game."""
        return self._games.core.places()[0]

    @property
    def seats(self) -> list[int]:
        """The learner's seat in each present game."""
        return self._games.core.places()[1]

    def reset(
        self, *, seed: int | None = None, options: Json | None = None
    ) -> tuple[Observation, Json]:
        """Begins the games of `seed`, or else the next ones.

        `options` may set the first `game_number`, the learner's `seat`, and a `reset_mask` of the
        games to begin.
        """
        seen = self._games.reset(seed, options)
        super().reset(seed=None if seed is None else int(seed))
        return seen, {}

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Json]:
        """Takes one action in each game. If any is not allowed, none is taken.

        If a policy fails, or Ctrl-C stops the step, call it again with the same actions.
        """
        self._games.take(actions)
        seen, rewards, ended = self._games.complete()
        return seen, rewards, ended, np.zeros_like(ended), {}

    def record(self, index: int) -> str:
        """The record of that game. One that has ended stays until the next step."""
        return self._games.core.record(range(self.num_envs)[index])

    def render(self) -> tuple[Any, ...] | None:
        """Each game so far, as its learner has seen it: as text, or on standard output."""
        if self.render_mode is None:
            return None
        texts = tuple(map(self._games.core.transcript, range(self.num_envs)))
        if self.render_mode == "ansi":
            return texts
        print(*texts, sep="\n")
        return None


class Env(_WithOpponents, gymnasium.Env[Observation, SupportsIndex]):
    """One game of a `VectorEnv`. A policy is given one observation, and gives one action.

    Gymnasium's tools try actions without looking at the mask. So here an action that the mask
    forbids loses the game, and `info["illegal"]` says why. With `strict`, it raises
    `IllegalMoveError` and changes nothing, as everywhere else.
    """

    metadata = _METADATA

    def __init__(
        self,
        game: Game,
        opponents: Opponents = "greedy",
        *,
        rules: Json | None = None,
        cards: Cards | None = None,
        strict: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self._games = Games(game, 1, rules, cards, batched=False)
        self.opponents = opponents
        self.render_mode = checked_render_mode(render_mode)
        self._strict, self._loss = strict, -1 / (sizes(game)[0] - 1)
        self._latest: Observation | None = None
        self._is_over = False
        self._printed = 0
        self.observation_space = _spaces.observation_space(game)
        self.action_space = _spaces.action_space(game)

    def action_masks(self) -> NDArray[np.bool_]:
        """The actions that are allowed now."""
        return self._observation()["action_mask"].astype(np.bool_)

    def reset(
        self, *, seed: int | None = None, options: Json | None = None
    ) -> tuple[Observation, Json]:
        """Begins a game of `seed`, or else the next. `options` may set `game_number` or `seat`."""
        seen = self._games.reset(seed, options)
        super().reset(seed=None if seed is None else int(seed))
        self._printed = 0
        self._note(seen, is_over=False)
        (game_number,), (seat,) = self._games.core.places()
        return self._observation(), {"game_number": game_number, "seat": seat}

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Json]:
        if self._is_over:
            raise gymnasium.error.ResetNeeded("the game is over: call reset()")
        before = self._observation()
        try:
            self._games.take([operator.index(action)])
        except IllegalMoveError as why:
            if self._strict:
                raise
            self._is_over = True
            return before, self._loss, True, False, {"illegal": str(why)}
        seen, rewards, ended = self._games.complete()
        self._note(seen, is_over=bool(ended[0]))
        return self._observation(), float(rewards[0]), self._is_over, False, {}

    def record(self) -> str:
        """The game's record so far."""
        return self._games.core.record(0)

    def render(self) -> Any:
        """What the learner has seen: all of it as text, or what is new on standard output."""
        if self.render_mode is None:
            return None
        text = self._games.core.transcript(0)
        if self.render_mode == "ansi":
            return text
        print(text[self._printed :], end="")
        self._printed = len(text)
        return None

    def _note(self, seen: Observation, is_over: bool) -> None:
        self._latest = {key: rows[0] for key, rows in seen.items()}
        self._is_over = is_over
        if self.render_mode == "human":
            self.render()

    def _observation(self) -> Observation:
        """A copy, as the caller may keep it or change it."""
        if self._latest is None:
            raise gymnasium.error.ResetNeeded("call reset() first")
        return {key: numbers.copy() for key, numbers in self._latest.items()}
