import copy
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.utils.wrappers import BaseWrapper

from tabletop_games import Env, IllegalMoveError, Table, VectorEnv, marble_v0


def policy(seen):
    """For one observation or a batch. Its choice depends on every number in the observation."""
    total = (np.abs(seen["observation"]).sum(-1, dtype=float) * 1000).astype(int)
    mask = seen["action_mask"]
    return (mask.cumsum(-1) > (total % mask.sum(-1))[..., None]).argmax(-1)


def on_a_table(game, seed, number, players):
    """The record of that game, played move by move. `players` begin with the learner."""
    table = Table(game, seed, number)
    while (seat := table.turn) is not None:
        player, chosen = players[(seat - number + 1) % len(players)], []
        if isinstance(player, str):
            table.ask(player)
            continue
        while (move := table.move_for(chosen)) is None:
            chosen.append(player(table.observe(seat, chosen)))
        table.act(move)
    return table.record()


def play(envs, seen, steps):
    records = {}
    for _ in range(steps):
        seen, _, ended, _, _ = envs.step(policy(seen))
        records.update({envs.game_numbers[at]: envs.record(at) for at in np.flatnonzero(ended)})
    return seen, records


@pytest.mark.parametrize("mixed", [False, True])
def test_policies_play_from_their_own_seats_knowledge(game, seats, mixed):
    def first(seen):
        return seen["action_mask"].argmax(-1)

    opponents = [first, "greedy", policy][: seats - 1] if mixed else [policy] * (seats - 1)
    envs = VectorEnv(game, 5, opponents if mixed else policy)
    _, records = play(envs, envs.reset(seed=4, options={"game_number": 1})[0], 150)
    assert len(records) > 5
    for number, record in records.items():
        assert record == on_a_table(game, 4, number, [policy, *opponents])

    env = Env(game, opponents, strict=True)
    seen, ended = env.reset(seed=4, options={"game_number": 2})[0], False
    while not ended:
        seen, _, ended, _, _ = env.step(policy(seen))
    assert env.record() == records[2]


@pytest.mark.parametrize(
    ("wrong", "error"),
    [
        (lambda seen: 1 / 0, ZeroDivisionError),
        (lambda seen: seen["action_mask"].argmin(-1), IllegalMoveError),
        (lambda seen: policy(seen) / 1, TypeError),
        (lambda seen: [0] * 99, ValueError),
    ],
)
def test_a_policy_that_fails_loses_nothing(game, wrong, error):
    envs, twin = VectorEnv(game, 6, policy), VectorEnv(game, 6, policy)
    seen, _ = envs.reset(seed=1)
    twin.reset(seed=1)
    failures = 0
    for _ in range(40):
        actions, envs.opponents = policy(seen), wrong
        try:
            step = envs.step(actions)
        except error:
            failures += 1
            with pytest.raises(ValueError, match="same actions"):
                envs.step(actions + 1)
            envs.opponents = policy
            step = envs.step(actions)
        np.testing.assert_equal(step, twin.step(actions))
        seen = step[0]
    assert failures > 20


def test_an_opponents_forbidden_action_is_not_the_learners_loss():
    env = Env("wgg", lambda seen: 99)
    seen, _ = env.reset(seed=1)
    seen = env.step(policy(seen))[0]
    with pytest.raises(IllegalMoveError, match="opponent"):
        env.step(policy(seen))
    env.opponents = "greedy"
    assert "illegal" not in env.step(policy(seen))[4]


def test_a_policy_that_takes_over_knows_what_its_seat_has_seen():
    envs, shown = VectorEnv("marble", 1, "greedy"), []
    seen, _ = play(envs, envs.reset(seed=1)[0], 3)

    def watchful(seen):
        table = Table.from_record(envs.record(0))
        if seen["observation"][0, 0] == 0:
            shown.append((seen["observation"][0], table.observe(table.turn)["observation"]))
        return policy(seen)

    envs.opponents = watchful
    with pytest.raises(ValueError, match="nobody"):
        envs.opponents = "nobody"
    play(envs, seen, 3)
    assert envs.opponents is watchful and shown
    np.testing.assert_equal(*zip(*shown, strict=True))


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_environments_are_copied_in_the_middle_of_a_game(game, seats, clone):
    envs = VectorEnv(game, 3, ["expert", policy, "bluffer"][: seats - 1])
    seen, _ = play(envs, envs.reset(seed=2)[0], 3)
    np.testing.assert_equal(play(clone(envs), seen, 12), play(envs, seen, 12))
    env = Env(game, policy)
    action = policy(env.reset(seed=2)[0])
    np.testing.assert_equal(clone(env).step(action), env.step(action))


def test_actions_are_read_in_any_layout():
    envs, twin = VectorEnv("marble", 4), VectorEnv("marble", 4)
    seen, _ = envs.reset(seed=1)
    twin.reset(seed=1)
    buffer = np.zeros(4, [("action", "i8"), ("reward", "f4")])
    for layout in [
        lambda it: it,
        lambda it: it.astype(">i8"),
        lambda it: it[::-1].copy()[::-1],
    ] * 5:
        buffer["action"] = actions = policy(seen)
        seen = envs.step(layout(buffer["action"]))[0]
        np.testing.assert_equal(seen, twin.step(actions.tolist())[0])


def test_a_reset_mask_restarts_only_those_games(game):
    envs = VectorEnv(game, 3)
    mask = {"reset_mask": np.array([False, True, False])}
    with pytest.raises(RuntimeError):
        envs.reset(options=mask)
    before, _ = play(envs, envs.reset(seed=1, options={"game_number": 1})[0], 1)
    after, _ = envs.reset(options=mask)
    assert envs.game_numbers == [1, 4, 3]
    np.testing.assert_equal(after["observation"][::2], before["observation"][::2])
    with pytest.raises(ValueError, match="reset_mask"):
        envs.reset(options={"reset_mask": [1, 0]})


@pytest.mark.parametrize("name", ["MarbleMaster-v0", "WarOfGreekGods-v0"])
def test_gymnasium_makes_and_renders_them(name, capsys, run):
    check_env(gymnasium.make(name, render_mode=None).unwrapped)
    env, shown = gymnasium.make(name, render_mode="ansi"), gymnasium.make(name, render_mode="human")
    envs = gymnasium.make_vec(name, 2, render_mode="ansi")
    capsys.readouterr()
    seen, ended = env.reset(seed=1)[0], False
    shown.reset(seed=1), envs.reset(seed=1)
    assert envs.render()[0] == env.render()
    while not ended:
        shown.step(policy(seen))
        seen, _, ended, _, _ = env.step(policy(seen))
    table = Table.from_record(env.unwrapped.record())
    assert (
        table.outcome and table.transcript(envs.seats[0]) == env.render() == capsys.readouterr().out
    )
    run(sys.executable, "-c", f"import gymnasium; gymnasium.make('tabletop_games.envs:{name}')")


def test_a_record_opens_and_plays_on_with_its_seed(game, seats, run, tmp_path):
    run(game, "--seed", 5, "--seats", ",".join(["greedy"] * seats), "--games", 2, "--record", "r")
    path = tmp_path / "r"
    first, last = Table.from_record(path, 1), Table.from_record(path)
    assert first.record() + last.record() == path.read_text()
    lines = first.record().splitlines(keepends=True)
    assert Table.from_record(lines[0]).record().startswith(lines[0] + lines[1])
    for wrong, error in [("r", ValueError), (3, TypeError), (Path("none"), FileNotFoundError)]:
        with pytest.raises(error):
            Table.from_record(wrong)
    with pytest.raises(ValueError, match="line 2"):
        Table.from_record(lines[0] + "{}\n")


def test_a_wrapper_can_truncate_a_pettingzoo_game():
    class Truncating(BaseWrapper):
        def step(self, action):
            super().step(action)
            self.unwrapped.truncations = dict.fromkeys(self.agents, True)

    env = Truncating(marble_v0.env())
    env.reset(seed=1)
    for _ in env.agent_iter(9):
        seen, _, _, truncated, _ = env.last()
        env.step(None if truncated else policy(seen))
    assert env.agents == []


def test_wrong_arguments_raise_the_documented_errors():
    table, envs, env = Table("marble", 1), VectorEnv("marble", 1), Env("marble", strict=True)
    envs.reset(), env.reset()
    for call in [table.view, table.events, table.observe, table.transcript]:
        with pytest.raises(ValueError, match="no seat"):
            call(2**70)
    for call in [
        table.move_for,
        envs.step,
        lambda it: table.observe(0, it),
        lambda it: env.step(*it),
    ]:
        with pytest.raises(IllegalMoveError):
            call([2**70])
    with pytest.raises(IndexError):
        table.legal()[2**70]
    for it in [envs, env, marble_v0.env()]:
        with pytest.raises(TypeError, match="options"):
            it.reset(options=3)
    with pytest.raises(TypeError, match="opponent"):
        VectorEnv("marble", 1, 3)


def test_threads_share_a_table():
    table = Table("marble", 1)
    for _ in range(30):
        table.ask("random")

    def guess(seed):
        return table.resample(0, seed).record(), table.view(0)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(guess, range(400))) == list(map(guess, range(400)))


def test_all_of_a_served_policys_output_goes_to_standard_error(run, tmp_path):
    (tmp_path / "bot.py").write_text(
        "import logging, os, sys, tabletop_games\n"
        "logging.basicConfig(stream=sys.stdout)\n"
        "def policy(seen):\n"
        "    logging.warning('thinking'); print('thinking'); os.write(1, b'thinking')\n"
        "    return seen['action_mask'].argmax()\n"
        "tabletop_games.serve(policy)\n"
    )
    bot = ["--bot", f"mine={sys.executable} bot.py", "--seats", "mine,random"]
    assert "thinking" not in run("wgg", "sim", "--games", 3, *bot)


def test_stable_baselines_trains_on_the_adapter():
    maskable = pytest.importorskip("sb3_contrib")
    from tabletop_games.sb3 import Sb3VecEnv

    model = maskable.MaskablePPO("MultiInputPolicy", Sb3VecEnv(VectorEnv("wgg", 8)), n_steps=32)
    assert model.learn(512).num_timesteps == 512


def test_the_adapter_does_as_it_is_asked_or_refuses():
    pytest.importorskip("stable_baselines3")
    from tabletop_games.sb3 import Sb3VecEnv

    envs = Sb3VecEnv(VectorEnv("wgg", 2, render_mode="ansi"))
    envs.seed(1)
    envs.set_options({"game_number": 7})
    envs.reset()
    assert '"game_number":7' in envs.env.record(0)
    assert envs.render() == envs.env.render()
    envs.set_attr("opponents", "random", indices=[0, 1])
    assert envs.env.opponents == "random"

    with pytest.raises(ValueError, match="set it for all"):
        envs.set_attr("opponents", "greedy", indices=0)
    with pytest.raises(ValueError, match="render_mode"):
        envs.render("rgb_array")
    envs.set_options([{"seat": 0}, {"seat": 1}])
    with pytest.raises(ValueError, match="the same to each"):
        envs.reset()
