"""`VectorEnv` for Stable-Baselines3, which this package does not install."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv

from ._gymnasium import VectorEnv
from ._types import Json, Observation

Indices = int | Iterable[int] | None


class Sb3VecEnv(VecEnv):  # type: ignore[misc,unused-ignore]
    """Train on it with `MaskablePPO`, as an action that the mask forbids raises an error."""

    def __init__(self, env: VectorEnv) -> None:
        self.env = env
        super().__init__(env.num_envs, env.single_observation_space, env.single_action_space)

    def reset(self) -> Observation:
        if any(options != self._options[0] for options in self._options):
            raise ValueError("the games share their options, so give the same to each")
        self._seen, _ = self.env.reset(seed=self._seeds[0], options=self._options[0])
        self._reset_seeds()
        self._reset_options()
        return self._seen

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Observation, NDArray[Any], NDArray[Any], list[Json]]:
        """Stable-Baselines3 expects a game that ends to begin again in the same step."""
        self._seen, rewards, ended, _, _ = self.env.step(self._actions)
        infos: list[Json] = [{} for _ in ended]
        for at in np.flatnonzero(ended):
            infos[at]["terminal_observation"] = {key: rows[at] for key, rows in self._seen.items()}
        if ended.any():
            self._seen, _ = self.env.reset(options={"reset_mask": ended})
        return self._seen, rewards.astype(np.float32), ended, infos

    def env_method(self, method_name: str, *_: Any, indices: Indices = None, **__: Any) -> Any:
        if method_name != "action_masks":
            raise AttributeError(f"the games have no method {method_name!r}")
        return list(self._seen["action_mask"][list(self._get_indices(indices))] == 1)

    def get_attr(self, attr_name: str, indices: Indices = None) -> list[Any]:
        value = self.env_method if attr_name == "action_masks" else getattr(self.env, attr_name)
        return [value for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Indices = None) -> None:
        if set(self._get_indices(indices)) != set(range(self.num_envs)):
            raise ValueError(f"the games share {attr_name!r}, so set it for all of them")
        setattr(self.env, attr_name, value)

    def render(self, mode: str | None = None) -> Any:
        """What `VectorEnv.render` gives. The games have no pictures."""
        if self.env.render_mode is None or mode not in [None, self.env.render_mode]:
            raise ValueError('make the VectorEnv with that render_mode: "ansi" or "human"')
        return self.env.render()

    def env_is_wrapped(self, wrapper_class: type, indices: Indices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def close(self) -> None:
        self.env.close()
