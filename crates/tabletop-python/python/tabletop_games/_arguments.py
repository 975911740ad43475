"""Checking what the environments are given."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._core import IllegalMoveError
from ._types import Json

RENDER_MODES = ["ansi", "human"]


def checked_render_mode(mode: str | None) -> str | None:
    if mode not in [None, *RENDER_MODES]:
        raise ValueError(f"render_mode must be one of {RENDER_MODES}, or None")
    return mode


def checked_options(options: Json | None) -> Json:
    if options is not None and not isinstance(options, Mapping):
        raise TypeError("options must be a dict")
    return options or {}


def without_state(answer: Any) -> Any:
    """Stable-Baselines3's `predict` gives its actions with a state, which is `None`."""
    is_pair = isinstance(answer, tuple) and len(answer) == 2 and answer[1] is None
    return answer[0] if is_pair else answer


def as_array(actions: ArrayLike, whose: str) -> NDArray[Any]:
    try:
        return np.asarray(actions)
    except ValueError:
        raise TypeError(f"{whose} must be whole numbers, with nothing beside them") from None


def checked_actions(actions: ArrayLike, count: int, whose: str = "actions") -> NDArray[np.int64]:
    """A copy in the layout that Rust reads, which no other thread can change."""
    given = as_array(actions, whose)
    if given.dtype == object and all(isinstance(action, int) for action in given.flat):
        raise IllegalMoveError("there is no action with so large a number")
    if given.dtype.kind not in "iu":
        raise TypeError(f"{whose} must be whole numbers, not {given.dtype}")
    if given.shape != (count,):
        raise ValueError(f"{whose} must have shape ({count},), not {given.shape}")
    return np.array(given, np.int64, order="C")
