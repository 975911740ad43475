"""War of Greek Gods as a PettingZoo environment."""

from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from ._pettingzoo import Checked, TableEnv
from ._types import Cards, Json

__all__ = ["env", "raw_env"]


def raw_env(
    *,
    rules: Json | None = None,
    cards: Cards | None = None,
    render_mode: str | None = None,
) -> TableEnv:
    """The environment, with no check that `reset` comes first."""
    return TableEnv("wgg", rules, cards, render_mode)


def env(
    *,
    rules: Json | None = None,
    cards: Cards | None = None,
    render_mode: str | None = None,
) -> Checked:
    """The environment. `rules` are as in a record's header."""
    return OrderEnforcingWrapper(raw_env(rules=rules, cards=cards, render_mode=render_mode))
