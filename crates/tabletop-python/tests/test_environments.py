import copy
import json
import multiprocessing
import pickle
import signal
import sys
import threading

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, render_test, seed_test

import tabletop_games
from tabletop_games import Env, IllegalMoveError, Table, VectorEnv


@pytest.fixture
def make(game):
    return getattr(tabletop_games, f"{game}_v0").env


def policy(seen):
    """A choice that depends on every number in the observation."""
    allowed = np.flatnonzero(seen["action_mask"])
    return allowed[int(np.abs(seen["observation"]).sum(dtype=float) * 1000) % len(allowed)]


def rows(seen):
    return [dict(zip(seen, row, strict=True)) for row in zip(*seen.values(), strict=True)]


def assert_same(first, second):
    assert first.keys() == second.keys()
    for key in first:
        np.testing.assert_array_equal(first[key], second[key], strict=True)


# It advises a plain array for any environment that is not on its own list.
@pytest.mark.filterwarnings("ignore:Observation")
def test_pettingzoos_own_checks(make):
    api_test(make(), num_cycles=2000)
    seed_test(make)
    render_test(make)


@pytest.mark.filterwarnings("ignore:.*not having a spec")
def test_gymnasiums_own_check(game):
    check_env(Env(game))


def test_the_winner_gets_one_and_rewards_sum_to_zero(make, game):
    env, rewards = make(), {}
    env.reset(seed=3)
    env.reset()
    assert env.unwrapped.table.record() == Table(game, 3, 2).record()
    for agent in env.agent_iter():
        seen, rewards[agent], ended, _, _ = env.last()
        env.step(None if ended else policy(seen))
    assert rewards[f"player_{env.unwrapped.table.outcome['winner']}"] == 1
    assert sum(rewards.values()) == pytest.approx(0)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_placement_is_six_choices_that_nobody_else_sees(clone):
    env = tabletop_games.marble_v0.env()
    env.reset(seed=1)
    while env.last()[0]["action_mask"][7] == 0:
        env.step(policy(env.last()[0]))
    master = env.agent_selection
    others = {agent: env.observe(agent) for agent in env.agents if agent != master}
    for card in [6, 0, 5, 1, 4]:
        env.step(7 + card)
        assert env.agent_selection == master and env.last()[0]["action_mask"][7 + card] == 0
        for agent, seen in others.items():
            assert_same(env.observe(agent), seen)
    with pytest.raises(IllegalMoveError, match="place card 6"):
        env.step(7 + 6)
    env = clone(env)
    env.step(7 + 2)
    assert '{"place":[6,0,5,1,4,2,3]}' in env.unwrapped.table.record()


def test_all_three_levels_play_the_same_games(game, seats):
    opponents = ["greedy", "random", "bluffer"][: seats - 1]
    envs, games = VectorEnv(game, 3, opponents), {}
    (seen, _), ended = envs.reset(seed=9), [False] * 3
    rewards = np.zeros(3)
    while len(games) < 12:
        assert envs.observation_space.contains(seen)
        for row, number, reward, over in zip(rows(seen), envs.game_numbers, rewards, ended):
            games.setdefault(number, []).append((row, reward, over))
        seen, rewards, ended, _, _ = envs.step([policy(row) for row in rows(seen)])

    finished = {number: steps for number, steps in games.items() if steps[-1][2]}
    assert len(finished) >= 9
    for number, steps in finished.items():
        single, table, chosen = Env(game, opponents), Table(game, 9, number), []
        alone, info = single.reset(seed=9, options={"game_number": number})
        seat = (number - 1) % seats
        assert info == {"game_number": number, "seat": seat}
        for row, _, _ in steps[:-1]:
            while table.turn != seat:
                table.ask(opponents[(table.turn - seat - 1) % seats])
            assert_same(table.observe(seat, chosen), row)
            assert_same(alone, row)
            chosen.append(policy(row))
            alone, reward, _, _, _ = single.step(chosen[-1])
            if move := table.move_for(chosen):
                table.act(move)
                chosen = []
        while table.turn is not None:
            table.ask(opponents[(table.turn - seat - 1) % seats])
        assert table.rewards()[seat] == reward == steps[-1][1]


def test_a_served_policy_plays_in_sim_as_it_did_in_the_environment(game, seats, run, tmp_path):
    (tmp_path / "bot.py").write_text(
        f"import sys; sys.path.append({__file__.rpartition('test_environments')[0]!r})\n"
        "from test_environments import policy, tabletop_games\n"
        "tabletop_games.serve(lambda seen: print(end='') or policy(seen))\n"
    )
    players = ",".join(["mine"] + ["random"] * (seats - 1))
    flags = [
        "--seed",
        4,
        "--games",
        100,
        "--rotate",
        "--json",
        "--threads",
        1,
        "--seats",
        players,
    ]
    report = json.loads(run(game, "sim", *flags, "--bot", f"mine={sys.executable} bot.py"))

    env, wins = Env(game, "random"), 0
    for number in range(100):
        (seen, _), ended = env.reset(seed=4, options={"game_number": number + 1}), False
        while not ended:
            seen, reward, ended, _, _ = env.step(policy(seen))
        wins += reward == 1
    assert wins == report["wins"][0] > 0


def test_a_vector_step_with_one_wrong_action_changes_no_game(game):
    envs, twin = VectorEnv(game, 4), VectorEnv(game, 4)
    with pytest.raises(RuntimeError, match="reset"):
        envs.step([0] * 4)
    (seen, _), _ = envs.reset(seed=1), twin.reset(seed=1)
    actions = seen["action_mask"].argmax(1)
    for wrong, error, why in [
        (
            [*actions[:3], seen["action_mask"][3].argmin()],
            IllegalMoveError,
            "game 3.*mask allows",
        ),
        ([*actions[:3], -1], IllegalMoveError, "no action -1"),
        (actions[:3], ValueError, "shape"),
        (actions + 0.5, TypeError, "whole numbers"),
    ]:
        with pytest.raises(error, match=why):
            envs.step(wrong)
    assert_same(envs.step(actions)[0], twin.step(actions)[0])


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ((0,), "num_envs"),
        ((2**40,), "at most"),
        ((1, "me"), "no built-in bot"),
        ((1, []), "not 0"),
    ],
)
def test_a_wrong_argument_is_named(arguments, why):
    with pytest.raises(ValueError, match=why):
        VectorEnv("marble", *arguments)


def test_a_forbidden_action_loses_the_single_game_or_raises(game):
    env, strict = Env(game), Env(game, strict=True)
    env.reset(seed=1), strict.reset(seed=1)
    forbidden = env.action_masks().argmin()
    _, reward, ended, _, info = env.step(forbidden)
    assert reward < 0 and ended and "not allowed" in info["illegal"]
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)
    with pytest.raises(IllegalMoveError):
        strict.step(forbidden)
    assert "illegal" not in strict.step(strict.action_masks().argmax())[4]


def test_a_long_call_lets_other_threads_run_and_can_be_interrupted():
    envs = VectorEnv("marble", 50_000, "expert")
    # A job that a shell starts in the background would otherwise ignore the signal.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # With so long an interval, the other thread runs only once the call has released the GIL.
    usual_interval, go = sys.getswitchinterval(), threading.Event()
    sys.setswitchinterval(1_000)
    threading.Thread(target=lambda: go.wait() and signal.raise_signal(signal.SIGINT)).start()
    try:
        with pytest.raises(KeyboardInterrupt):
            go.set()
            envs.reset(seed=1, options={"game_number": 1})
    finally:
        sys.setswitchinterval(usual_interval)
    assert envs.game_numbers[0] == 1 and envs.game_numbers[-1] != 50_000
    with pytest.raises(RuntimeError, match="interrupted"):
        envs.step(np.zeros(50_000, int))


def test_seats_are_even_across_seeds_unless_one_is_chosen(game, seats):
    env = Env(game)
    for stride, slack in [(1, 0), (3, 40), (100, 40), (2**32, 40)]:
        counts = np.bincount([env.reset(seed=stride * k)[1]["seat"] for k in range(400)])
        assert len(counts) == seats and np.abs(counts - 400 / seats).max() <= slack
    for seed in range(8):
        assert env.reset(seed=seed, options={"seat": 1})[1] == {"game_number": 2, "seat": 1}
    envs = VectorEnv(game, 3)
    seen, _ = envs.reset(seed=1, options={"seat": 0})
    while min(envs.game_numbers) < 20:
        seen, *_ = envs.step(seen["action_mask"].argmax(1))
        assert envs.seats == [0] * 3
    with pytest.raises(ValueError, match="no seat 9"):
        env.reset(options={"seat": 9})


def records_after_steps(game, threads):
    opponents = ["greedy", lambda seen: seen["action_mask"].argmax(1), "bluffer"]
    envs = VectorEnv(game, 600, opponents if game == "marble" else "greedy", threads=threads)
    seen, _ = envs.reset(seed=1)
    for _ in range(30):
        seen, *_ = envs.step(seen["action_mask"].argmax(1))
    return [envs.record(at) for at in range(600)], seen["observation"].tobytes()


def test_results_do_not_depend_on_threads_even_after_a_fork(game):
    alone = records_after_steps(game, 1)
    assert records_after_steps(game, None) == alone
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(records_after_steps, (game, None)).get(120) == alone


def test_what_other_libraries_pass_is_taken_or_clearly_refused():
    def first(seen):
        return seen["action_mask"].argmax(-1)

    for make in [
        lambda opponent: Env("wgg", opponent),
        lambda opponent: VectorEnv("wgg", 2, opponent),
    ]:
        plain, paired = make(first), make(lambda seen: (first(seen), None))
        options = {"seat": 1}
        assert_same(
            plain.reset(seed=1, options=options)[0], paired.reset(seed=1, options=options)[0]
        )
        with pytest.raises(TypeError, match="a policy's action"):
            make(lambda seen: (first(seen), [[1, 2], 3])).reset(seed=1, options=options)
    name = "tabletop_games.envs:MarbleMaster-v0"
    with pytest.raises(TypeError, match="one seed"):
        gymnasium.make_vec(name, 2).reset(seed=[1, 2])
    with pytest.raises(ValueError, match="max_rounds"):
        gymnasium.make_vec(name, 2, max_episode_steps=5)


def test_a_served_policy_has_seeded_luck_and_tables_that_fit(game, seats, run, tmp_path):
    (tmp_path / "bot.py").write_text(
        "from tabletop_games import serve\n"
        "def policy(seen, info):\n"
        "    table = info['resample'](info['rng'].integers(2**32))\n"
        "    assert (table.observe(table.turn)['observation'] == seen['observation']).all()\n"
        "    return table.legal()[info['rng'].integers(len(table.legal()))]\n"
        "serve(policy, info=True)\n"
    )
    players = ",".join(["mine"] + ["random"] * (seats - 1))
    sim = [game, "sim", "--seed", 4, "--games", 40, "--rotate", "--json", "--seats", players]
    sim += ["--bot", f"mine={sys.executable} bot.py"]
    assert run(*sim, "--threads", 1) == run(*sim, "--threads", 2)
