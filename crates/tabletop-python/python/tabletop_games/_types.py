"""Names for the values that the package takes and gives."""

import os
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from numpy.typing import NDArray

Game: TypeAlias = str
"""`"marble"` or `"wgg"`."""
Json: TypeAlias = dict[str, Any]
"""A view, an event, a move or the rules, as the bot protocol has them."""
Cards: TypeAlias = str | os.PathLike[str] | list[Json]
"""A card file's path, or the cards as a record's header lists them."""
Observation: TypeAlias = dict[str, NDArray[Any]]
"""`observation` is `float32`, and `action_mask` is `int8`."""
Policy: TypeAlias = Callable[[Observation], Any]
"""Gives an action for an observation, or one for each row of a batch of them."""
Opponents: TypeAlias = str | Policy | Sequence[str | Policy]
