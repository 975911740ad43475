"""A policy over observations as an outside bot."""

import contextlib
import json
import operator
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any, TextIO

import numpy as np

from ._arguments import without_state
from ._core import Client
from ._types import Json


def serve(policy: Callable[..., Any], info: bool = False) -> None:
    """Plays by the bot protocol on standard input and output, until the input ends.

    `policy` is given each observation, as the environments give it, and returns an action, or a
    whole move as `Table.legal` lists them. Whatever it prints goes to standard error, where it
    cannot be taken for a move.

    With `info`, it is also given a dict. Its `rng` is a generator that each game seeds afresh, and
    its `resample(seed)` gives a `Table` that fits all that the seat has seen.
    """
    if not callable(policy):
        raise TypeError("the policy must be a function from an observation to an action")
    client = None
    extras: list[Json] = []
    with _standard_output_for_answers() as answers, contextlib.redirect_stdout(sys.stderr):
        for line in sys.stdin:
            if client is None:
                client = _client_for(line)
            if info and "bot_seed" in line:
                rng = np.random.default_rng(json.loads(line)["start"]["bot_seed"])
                extras = [{"rng": rng, "resample": client.resample}]
            if client.read(line):
                print(json.dumps(_move(client, policy, extras)), file=answers, flush=True)


@contextlib.contextmanager
def _standard_output_for_answers() -> Iterator[TextIO]:
    """Loggers, C libraries and child processes write to the descriptor, so that is what is moved."""
    original: TextIO = sys.stdout
    if sys.stdout is not sys.__stdout__:
        yield original
        return
    with open(os.dup(1), "w", encoding="utf-8") as answers:
        os.dup2(2, 1)
        try:
            yield answers
        finally:
            original.flush()
            os.dup2(answers.fileno(), 1)


def _client_for(first_line: str) -> Client:
    try:
        game = json.loads(first_line)["start"]["game"]
    except (ValueError, KeyError, TypeError):
        raise ValueError(
            "this program is a bot, and its input must be the bot protocol: "
            "run it with `marble sim --bot` or `wgg sim --bot`"
        ) from None
    return Client(game)


def _move(client: Client, policy: Callable[..., Any], extras: list[Json]) -> Json:
    chosen: list[int] = []
    while (move := client.move_for(chosen)) is None:
        answer = without_state(policy(client.observe(chosen), *extras))
        if isinstance(answer, dict):
            return answer
        chosen.append(operator.index(answer))
    return move
