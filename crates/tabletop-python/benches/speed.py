"""Steps a second beside PettingZoo's Connect Four and OpenSpiel's Goofspiel, and memory.

It needs `pip install open_spiel==2.0.2 pygame-ce`. Every player makes random legal moves, and is
given an observation for each.
"""

import random
import resource
import statistics
import time
from collections.abc import Callable

import numpy as np
import pyspiel  # type: ignore[import-not-found,import-untyped,unused-ignore]
from pettingzoo.classic import connect_four_v3

import tabletop_games
from tabletop_games import marble_v0
from tabletop_games._pettingzoo import Checked
from tabletop_games._types import Game, Observation, Policy

RUNS, GAMES_AT_ONCE = 5, 1024

Run = Callable[[], float]
"""Plays for a while, and gives the steps a second."""


def timed(play: Callable[[], int]) -> Run:
    def run() -> float:
        steps, began = 0, time.perf_counter()
        while time.perf_counter() - began < 1:
            steps += play()
        return steps / (time.perf_counter() - began)

    return run


def aec(env: Checked) -> Run:
    def play() -> int:
        env.reset()
        steps = 0
        for _ in env.agent_iter():
            seen, _, ended, _, _ = env.last()
            if ended or seen is None:
                break
            env.step(int(random.choice(np.flatnonzero(seen["action_mask"]))))
            steps += 1
        return steps

    return timed(play)


def goofspiel() -> Run:
    game = pyspiel.load_game_as_turn_based("goofspiel", {"players": 4})

    def play() -> int:
        state, steps = game.new_initial_state(), 0
        while not state.is_terminal():
            if not state.is_chance_node():
                state.observation_tensor()
                steps += 1
            state.apply_action(random.choice(state.legal_actions()))
        return steps

    return timed(play)


def table(game: Game) -> Run:
    def play() -> int:
        table, steps = tabletop_games.Table(game, random.getrandbits(53)), 0
        while (seat := table.turn) is not None:
            table.view(seat)
            table.act(random.choice(table.legal()))
            steps += 1
        return steps

    return timed(play)


def vector(game: Game, steps: int = 500_000) -> Run:
    """Only the learner's real actions count, and the time includes choosing them."""
    env, rng = (
        tabletop_games.VectorEnv(game, GAMES_AT_ONCE, "greedy"),
        np.random.default_rng(0),
    )
    actions = tabletop_games._core.sizes(game)[2]
    ranks = rng.integers(1, 128, (16, GAMES_AT_ONCE, actions), np.int8)

    def run() -> float:
        (seen, _), made, began = env.reset(), 0, time.perf_counter()
        while made < steps:
            choices = (seen["action_mask"] * ranks[rng.integers(len(ranks))]).argmax(1)
            seen, _, ended, _, _ = env.step(choices)
            made += GAMES_AT_ONCE - int(ended.sum())
        return made / (time.perf_counter() - began)

    return run


def network() -> Policy:
    """A small one, for a batch of observations or for one."""
    _, size, actions = tabletop_games._core.sizes("marble")
    rng = np.random.default_rng(0)
    first, second = (rng.standard_normal(it, np.float32) for it in [(size, 64), (64, actions)])

    def policy(seen: Observation) -> object:
        scores = np.maximum(seen["observation"] @ first, 0) @ second
        return np.where(seen["action_mask"] == 1, scores, -np.inf).argmax(-1)

    return policy


def self_play_in_turn() -> Run:
    env, policy = marble_v0.env(), network()

    def play() -> int:
        env.reset()
        steps = 0
        while not (last := env.last())[2] and last[0] is not None:
            env.step(policy(last[0]))
            steps += 1
        return steps

    return timed(play)


def self_play_at_once() -> Run:
    """Every seat's real actions count, as they do above."""
    policy, asked = network(), [0]

    def opponent(seen: Observation) -> object:
        asked[0] += len(seen["action_mask"])
        return policy(seen)

    env = tabletop_games.VectorEnv("marble", GAMES_AT_ONCE, opponent)
    seen, _ = env.reset()

    def play() -> int:
        nonlocal seen
        asked[0] = 0
        seen, _, ended, _, _ = env.step(policy(seen))
        return asked[0] + GAMES_AT_ONCE - int(ended.sum())

    return timed(play)


def peak_megabytes() -> float:
    """As Linux counts it."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> None:
    runs = {
        "Connect Four": aec(connect_four_v3.env()),
        "Goofspiel": goofspiel(),
        "marble_v0": aec(marble_v0.env()),
        "Table, marble": table("marble"),
        "Table, wgg": table("wgg"),
        "VectorEnv, marble": vector("marble"),
        "VectorEnv, wgg": vector("wgg"),
        "self-play, marble_v0": self_play_in_turn(),
        "self-play, VectorEnv": self_play_at_once(),
    }
    rounds = [{name: run() for name, run in runs.items()} for _ in range(RUNS)]
    print(f"{'':20}{'steps a second':>16}{'x Connect Four':>16}{'x Goofspiel':>14}")
    for name in runs:
        rate = statistics.median(rates[name] for rates in rounds)
        four, goof = (
            statistics.median(rates[name] / rates[other] for rates in rounds)
            for other in ("Connect Four", "Goofspiel")
        )
        print(f"{name:20}{rate:16,.0f}{four:16.1f}{goof:14.2f}")
    gains = [rates["self-play, VectorEnv"] / rates["self-play, marble_v0"] for rates in rounds]
    print(f"self-play in VectorEnv is {statistics.median(gains):.1f} times as fast as in marble_v0")

    million, peaks = vector("marble", 1_000_000), []
    for _ in range(10):
        million()
        peaks.append(peak_megabytes())
    print(f"peak memory: {peaks[0]:.1f} MB after a million steps, {peaks[-1]:.1f} MB after ten")


if __name__ == "__main__":
    main()
