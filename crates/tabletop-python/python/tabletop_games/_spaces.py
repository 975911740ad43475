"""The spaces that every environment of a game has."""

from typing import Any

import numpy as np
from gymnasium import spaces

from ._core import sizes
from ._types import Game


def observation_space(game: Game) -> spaces.Space[Any]:
    _, size, actions = sizes(game)
    return spaces.Dict(
        {
            "observation": spaces.Box(-1.0, 2.0, (size,), np.float32),
            "action_mask": spaces.Box(0, 1, (actions,), np.int8),
        }
    )


def action_space(game: Game) -> "spaces.Discrete[np.int64]":
    _, _, actions = sizes(game)
    return spaces.Discrete(actions)
