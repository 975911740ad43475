"""One learner against built-in bots, as Gymnasium environments."""

import operator
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from . import _spaces
from ._core import IllegalMoveError, Learners, sizes
from ._types import Cards, Game, Json, Observation, Opponents


def _names(opponents: Opponents) -> list[str]:
    return [opponents] if isinstance(opponents, str) else list(opponents)


class VectorEnv(gymnasium.vector.VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """`num_envs` games at once, stepped in Rust.

    `opponents` is one bot's name, or a name for each seat after the learner's. Each new game
    takes the seed's next game number, and the learner moves on by one seat. A game that has
    ended ignores its next action, and begins again.
    """

    def __init__(
        self,
        game: Game,
        num_envs: int,
        opponents: Opponents = "greedy",
        *,
        rules: Json | None = None,
        cards: Cards | None = None,
    ) -> None:
        self._games = Learners(game, num_envs, _names(opponents), rules, cards)
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP}
        self.num_envs = num_envs
        self.single_observation_space = _spaces.observation_space(game)
        self.single_action_space = _spaces.action_space(game)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    @property
    def game_numbers(self) -> list[int]:
        """The number of each present game."""
        return self._games.places()[0]

    @property
    def seats(self) -> list[int]:
        """The learner's seat in each present game."""
        return self._games.places()[1]

    def reset(
        self, *, seed: int | None = None, options: Json | None = None
    ) -> tuple[Observation, Json]:
        """Begins the first games of `seed`, or else the next ones.

        `options` may set the first `game_number`.
        """
        numbers, masks, _, _ = self._games.reset(seed, (options or {}).get("game_number"))
        super().reset(seed=None if seed is None else int(seed))
        return {"observation": numbers, "action_mask": masks}, {}

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Json]:
        """Takes one action in each game. If any is not allowed, none is taken."""
        given = np.asarray(actions)
        if given.dtype.kind not in "iu":
            raise TypeError(f"actions must be whole numbers, not {given.dtype}")
        if given.shape != (self.num_envs,):
            raise ValueError(f"actions must have shape ({self.num_envs},), not {given.shape}")
        numbers, masks, rewards, ended = self._games.step(given.astype(np.int64, copy=False))
        observations: Observation = {"observation": numbers, "action_mask": masks}
        return observations, rewards, ended, np.zeros_like(ended), {}


class Env(gymnasium.Env[Observation, SupportsIndex]):
    """One game of a `VectorEnv`.

    Gymnasium's tools try actions without looking at the mask. So here an action that the mask
    forbids loses the game, and `info["illegal"]` says why. With `strict`, it raises
    `IllegalMoveError` and changes nothing, as everywhere else.
    """

    def __init__(
        self,
        game: Game,
        opponents: Opponents = "greedy",
        *,
        rules: Json | None = None,
        cards: Cards | None = None,
        strict: bool = False,
    ) -> None:
        self._games = Learners(game, 1, _names(opponents), rules, cards)
        self._strict, self._loss = strict, -1 / (sizes(game)[0] - 1)
        self._latest: Observation | None = None
        self._is_over = False
        self.observation_space = _spaces.observation_space(game)
        self.action_space = _spaces.action_space(game)

    def action_masks(self) -> NDArray[np.bool_]:
        """The actions that are allowed now."""
        return self._observation()["action_mask"].astype(np.bool_)

    def reset(
        self, *, seed: int | None = None, options: Json | None = None
    ) -> tuple[Observation, Json]:
        """Begins game 1 of `seed`, or else the next game. `options` may set the `game_number`."""
        numbers, masks, _, _ = self._games.reset(seed, (options or {}).get("game_number"))
        super().reset(seed=None if seed is None else int(seed))
        self._latest = {"observation": numbers[0], "action_mask": masks[0]}
        self._is_over = False
        (game_number,), (seat,) = self._games.places()
        return self._observation(), {"game_number": game_number, "seat": seat}

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Json]:
        if self._is_over:
            raise gymnasium.error.ResetNeeded("the game is over: call reset()")
        before = self._observation()
        try:
            numbers, masks, rewards, ended = self._games.step(
                np.array([operator.index(action)], np.int64)
            )
        except IllegalMoveError as why:
            if self._strict:
                raise
            self._is_over = True
            return before, self._loss, True, False, {"illegal": str(why)}
        self._latest = {"observation": numbers[0], "action_mask": masks[0]}
        self._is_over = bool(ended[0])
        return self._observation(), float(rewards[0]), self._is_over, False, {}

    def _observation(self) -> Observation:
        """A copy, as the caller may keep it or change it."""
        if self._latest is None:
            raise gymnasium.error.ResetNeeded("call reset() first")
        return {key: numbers.copy() for key, numbers in self._latest.items()}
