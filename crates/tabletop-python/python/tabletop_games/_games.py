"""The games of a Gymnasium environment, with the policies that play in them."""

import secrets
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arguments import as_array, checked_actions, checked_options, without_state
from ._core import IllegalMoveError, Learners
from ._types import Cards, Game, Json, Observation, Opponents, Policy

Step = tuple[Observation, NDArray[np.float64], NDArray[np.bool_]]
"""What the learners know, their rewards, and which games are over."""


class Games:
    """With `batched`, a policy is given a batch of observations, and otherwise just one."""

    def __init__(
        self, game: Game, count: int, rules: Json | None, cards: Cards | None, batched: bool
    ) -> None:
        self.core = Learners(game, count, rules, cards)
        self.core.go_to(secrets.randbits(53), None)
        self._count, self._batched = count, batched
        self._policies: list[Policy] = []
        self._has_begun = False

    def set_opponents(self, opponents: Opponents) -> None:
        is_list = isinstance(opponents, Iterable) and not isinstance(opponents, str)
        given: Any = opponents if is_list and not callable(opponents) else [opponents]
        policies: list[Policy] = []
        seats: list[str | int] = []
        for opponent in given:
            if isinstance(opponent, str):
                seats.append(opponent)
            elif callable(opponent):
                # A policy that has several seats is asked for them all at once.
                if opponent not in policies:
                    policies.append(opponent)
                seats.append(policies.index(opponent))
            else:
                raise TypeError(f"an opponent must be a bot's name or a policy, not {opponent!r}")
        self.core.set_opponents(seats)
        self.opponents, self._policies = opponents, policies

    def reset(self, seed: int | None, options: Json | None) -> Observation:
        options = checked_options(options)
        mask = np.asarray(options.get("reset_mask", np.ones(self._count, np.bool_)))
        if mask.dtype != np.bool_ or mask.shape != (self._count,):
            raise ValueError(f"reset_mask must be {self._count} booleans")
        if not mask.all() and (not self._has_begun or self.core.is_in_a_step()):
            raise RuntimeError("reset every game first, and again after an interrupted step")
        if isinstance(seed, Iterable):
            raise TypeError("give one seed for all the games: each takes its next game number")
        if "seat" in options or "reset_mask" not in options:
            self.core.set_seat(options.get("seat"))
        self.core.go_to(seed, options.get("game_number"))
        self._has_begun = False
        self.core.begin(np.flatnonzero(mask).tolist())
        seen, _, _ = self.complete()
        self._has_begun = True
        return seen

    def take(self, actions: ArrayLike) -> None:
        """The first half of a step."""
        if not self._has_begun:
            raise RuntimeError("call reset() first, and again if it was interrupted")
        self.core.step(checked_actions(actions, self._count))

    def complete(self) -> Step:
        """The second half: asks the policies until every game is the learner's to move, or over."""
        numbers, masks = self.core.play(None)
        while any(self._ask(number, numbers, masks) for number in range(len(self._policies))):
            self.core.play((numbers, masks))
        rewards, ended = self.core.complete()
        return {"observation": numbers, "action_mask": masks}, rewards, ended

    def _ask(self, number: int, numbers: NDArray[np.float32], masks: NDArray[np.int8]) -> bool:
        """Whether any game was waiting for this policy. The arrays have a row for every game."""
        waiting = self.core.waiting_for(number)
        if len(waiting) == 0:
            return False
        numbers, masks = numbers.take(waiting, 0), masks.take(waiting, 0)
        policy = self._policies[number]
        if self._batched:
            actions = without_state(policy({"observation": numbers, "action_mask": masks}))
        else:
            action = without_state(policy({"observation": numbers[0], "action_mask": masks[0]}))
            actions = np.ravel(as_array(action, "a policy's action"))
        try:
            self.core.answer(number, checked_actions(actions, len(numbers), "a policy's actions"))
        except IllegalMoveError as why:
            raise IllegalMoveError(f"an opponent's policy: {why}") from None
        return True
