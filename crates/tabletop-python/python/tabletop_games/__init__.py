"""Marble Master and War of Greek Gods, on the engines that the programs use.

`Table` is the referee. `marble_v0.env()` and `wgg_v0.env()` are PettingZoo environments.
`VectorEnv` and `Env` are Gymnasium environments, and `serve` makes a policy an outside bot.
"""

import importlib
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ._core import IllegalMoveError, LegalMoves, Table, bots
from ._serve import serve
from ._types import Observation

if TYPE_CHECKING:
    from . import marble_v0, wgg_v0
    from ._gymnasium import Env, VectorEnv

__all__ = [
    "Env",
    "IllegalMoveError",
    "LegalMoves",
    "Observation",
    "Table",
    "VectorEnv",
    "bots",
    "marble_v0",
    "serve",
    "wgg_v0",
]

Sequence.register(LegalMoves)

if "gymnasium" in sys.modules:
    importlib.import_module(".envs", __name__)


def __getattr__(name: str) -> Any:
    """Imports Gymnasium and PettingZoo only when they are used, so that a bot starts quickly."""
    if name in ("marble_v0", "wgg_v0"):
        return importlib.import_module(f".{name}", __name__)
    if name in ("Env", "VectorEnv"):
        return getattr(importlib.import_module("._gymnasium", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
