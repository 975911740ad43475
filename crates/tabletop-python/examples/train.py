"""Trains a Marble Master player by self-play with NumPy alone, and enters it in a league.

python train.py                  train, save policy.npz, and rate it beside the built-in bots
python train.py --play FILE      play a saved policy as an outside bot
"""

import argparse
import csv
import shlex
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import tabletop_games
from tabletop_games import Observation

Array = NDArray[Any]

GAMES_AT_ONCE, STEPS_PER_UPDATE, BATCHES, HIDDEN = 512, 32, 8, 64
# How much of a later reward is credited to each earlier action, beyond what the critic expects.
TRACE = 0.9
# The updates in which it learns the game against `random`.
WARM_UP = 80
TEST_SEED, TEST_GAMES = 1, 2000
RNG = np.random.default_rng(0)


class Network:
    """One hidden layer. The last output is the expected reward, and the others score the actions."""

    def __init__(self, weights: list[Array]) -> None:
        self.weights = weights

    def forward(self, seen: Observation) -> tuple[Array, Array, Array]:
        """The hidden layer, the chance of each action, and the expected reward."""
        first, first_bias, second, second_bias = self.weights
        hidden = np.maximum(seen["observation"] @ first + first_bias, 0)
        outputs = hidden @ second + second_bias
        scores = np.where(seen["action_mask"] == 1, outputs[..., :-1], -np.inf)
        chances = np.exp(scores - scores.max(-1, keepdims=True))
        return hidden, chances / chances.sum(-1, keepdims=True), outputs[..., -1]

    def any_action(self, seen: Observation) -> Array:
        return draw(self.forward(seen)[1])

    def best_action(self, seen: Observation) -> Any:
        return self.forward(seen)[1].argmax(-1)


def draw(chances: Array) -> Array:
    """An action for each row, by its chances."""
    totals = chances.cumsum(-1)
    draws = (1 - RNG.random((len(chances), 1), np.float32)) * totals[:, -1:]
    actions: Array = (totals < draws).sum(-1)
    return actions


@dataclass
class Experience:
    seen: Observation
    actions: Array
    advantages: Array


def gradient(network: Network, batch: Experience) -> list[Array]:
    """Towards the actions that did better than expected, and towards expecting what happened."""
    hidden, chances, _ = network.forward(batch.seen)
    by_output = np.column_stack([-chances, np.ones(len(chances), np.float32)])
    by_output[np.arange(len(chances)), batch.actions] += 1
    by_output *= batch.advantages[:, None]
    # A small reward for variety keeps it trying other actions.
    surprise = -np.log(np.maximum(chances, 1e-9))
    entropy = (chances * surprise).sum(-1, keepdims=True)
    by_output[:, :-1] += 0.004 * chances * (surprise - entropy)
    by_hidden = by_output @ network.weights[2].T * (hidden > 0)
    inputs = batch.seen["observation"]
    return [
        inputs.T @ by_hidden,
        by_hidden.sum(0),
        hidden.T @ by_output,
        by_output.sum(0),
    ]


def play(
    network: Network,
    env: "tabletop_games.VectorEnv",
    seen: Observation,
) -> tuple[Experience, Observation]:
    """Plays a few steps of every game, and works out how much better than expected each went."""
    steps = []
    for _ in range(STEPS_PER_UPDATE):
        _, chances, expected = network.forward(seen)
        actions = draw(chances)
        after, rewards, ended, _, _ = env.step(actions)
        steps.append((seen, actions, expected, rewards, ended))
        seen = after

    later, advantage, advantages = network.forward(seen)[2], np.zeros(env.num_envs), []
    for before, _, expected, rewards, ended in reversed(steps):
        advantage = np.where(ended, rewards, later + TRACE * advantage) - expected
        # The step after a game's end only begins the next, so there is nothing to learn from it.
        advantages.append(np.where(before["action_mask"].all(-1), 0, advantage))
        later = expected
    return Experience(
        {key: np.concatenate([step[0][key] for step in steps]) for key in seen},
        np.concatenate([step[1] for step in steps]),
        np.concatenate(advantages[::-1]).astype(np.float32),
    ), seen


def train(updates: int) -> Network:
    """Advantage actor-critic, with Adam. Half of its opponents are itself, as it now is."""
    env = tabletop_games.VectorEnv("marble", GAMES_AT_ONCE, "random")
    seen, _ = env.reset(seed=TEST_SEED + 1)
    inputs, outputs = seen["observation"].shape[1], seen["action_mask"].shape[1] + 1
    first = 0.1 * RNG.standard_normal((inputs, HIDDEN), np.float32)
    shapes = [(HIDDEN,), (HIDDEN, outputs), (outputs,)]
    network = Network([first, *(np.zeros(shape, np.float32) for shape in shapes)])
    # Against itself alone, it learns only to answer its own habits, and stays weaker than `greedy`.
    pool: list[Any] = [network.any_action] * 3 + ["careless", "greedy", "bluffer"]
    means = [np.zeros_like(weights) for weights in network.weights]
    squares = [np.ones_like(weights) for weights in network.weights]
    for update in range(updates):
        if update >= WARM_UP:
            env.opponents = [pool[at] for at in RNG.integers(len(pool), size=3)]
        played, seen = play(network, env, seen)
        rate = 0.003 * (1 - update / updates)
        for rows in np.split(RNG.permutation(len(played.actions)), BATCHES):
            part = {key: values[rows] for key, values in played.seen.items()}
            batch = Experience(part, played.actions[rows], played.advantages[rows])
            slopes = gradient(network, batch)
            for weights, slope, mean, square in zip(network.weights, slopes, means, squares):
                mean += 0.1 * (slope - mean)
                square += 0.01 * (slope**2 - square)
                weights += rate * mean / (np.sqrt(square) + 1e-6)
        if (update + 1) % 100 == 0:
            wins = win_rate(network)
            print(f"update {update + 1} of {updates}: wins {wins:.1%} against random", flush=True)
    return network


def win_rate(network: Network) -> float:
    """The share of its games that it wins against three random bots."""
    env = tabletop_games.VectorEnv("marble", TEST_GAMES, "random")
    seen, _ = env.reset(seed=TEST_SEED)
    playing, wins = np.ones(TEST_GAMES, bool), 0
    while playing.any():
        seen, rewards, ended, _, _ = env.step(network.best_action(seen))
        wins += int((rewards[playing] == 1).sum())
        playing &= ~ended
    return wins / TEST_GAMES


def enter_in_league(file: str, games: int) -> None:
    folder = Path(tempfile.mkdtemp(prefix="league-", dir="."))
    bot = [sys.executable, str(Path(__file__).resolve()), "--play", str(Path(file).resolve())]
    with open(folder / "roster.csv", "w", encoding="utf-8", newline="") as roster:
        csv.writer(roster).writerow(["mine", " ".join(f'"{word}"' for word in bot)])
    command = ["marble", "league", str(folder / "roster.csv"), "--out", str(folder / "results")]
    command += ["--no-sandbox"]  # The only bot is our own.
    command += ["--with", ",".join(tabletop_games.bots("marble"))]
    command += ["--seed", str(TEST_SEED), "--games", str(games)]
    print(shlex.join(command), flush=True)
    if shutil.which("marble") is None:
        print("Install `marble`, and run that command to rate the policy.")
    else:
        subprocess.run(command, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--updates", type=int, default=1200, help="how long to train")
    parser.add_argument("--games", type=int, default=1000, help="its games in the league")
    parser.add_argument("--out", default="policy.npz", help="where to save the policy")
    parser.add_argument("--play", metavar="FILE", help="play this policy instead")
    flags = parser.parse_args()
    if flags.play:
        with np.load(flags.play) as saved:
            network = Network(list(saved.values()))
        tabletop_games.serve(network.best_action)
        return
    network = train(flags.updates)
    with open(flags.out, "wb") as file:
        np.savez(file, *network.weights)
    print(f"It wins {win_rate(network):.1%} against three random bots")
    enter_in_league(flags.out, flags.games)


if __name__ == "__main__":
    main()
