import copy
import json
import pickle
import random
import sys

import numpy as np
import pytest

from tabletop_games import IllegalMoveError, Table, bots


def positions(game, seed, **settings):
    """Yields one table at each point of a random game."""
    table, rng = Table(game, seed, **settings), random.Random(seed)
    while table.turn is not None:
        yield table
        table.act(rng.choice(table.legal()))
    yield table


def finish(table, players):
    while table.turn is not None:
        table.ask(players[table.turn])
    return table


def moves(record):
    return record.splitlines()[1:]


def test_a_seed_gives_the_programs_game(game, seats, run, tmp_path):
    players = (bots(game) * 2)[-seats:]
    flags = ["--seed", 2**64 - 1, "--game-number", 3, "--seats", ",".join(players)]
    run(game, "play", *flags, "--record", "game")
    table = finish(Table(game, seed=2**64 - 1, game_number=3), players)
    assert moves(table.record()) == moves((tmp_path / "game").read_text())
    replayed = json.loads(run(game, "replay", "-", "--json", input=table.record()))
    assert table.outcome == {"winner": replayed["winner"]}


def test_views_events_and_moves_are_the_protocols(game, seats, run, tmp_path):
    (tmp_path / "bot.py").write_text(
        "import json, sys\n"
        "log = open('heard', 'w', buffering=1)\n"
        "for line in sys.stdin:\n"
        "    log.write(line)\n"
        "    if decide := json.loads(line).get('decide'):\n"
        "        print(json.dumps(decide['legal'][0]), flush=True)\n"
    )
    players = ",".join(["mine"] + ["greedy"] * (seats - 1))
    run(game, "--seed", 5, "--seats", players, "--bot", f"mine={sys.executable} bot.py")
    heard = [json.loads(line) for line in (tmp_path / "heard").read_text().splitlines()]
    questions, table = (
        [line["decide"] for line in heard if "decide" in line],
        Table(game, 5),
    )
    while table.turn is not None:
        if table.turn == 0:
            asked = questions.pop(0)
            assert table.view(0) == asked["view"]
            assert table.legal()[: len(asked["legal"])] == asked["legal"]
            table.act(table.legal()[0])
        else:
            table.ask("greedy")
    assert table.events(0) == [line["event"] for line in heard if "event" in line]


def test_legal_moves_are_a_sequence():
    table = next(t for t in positions("marble", 1) if t.view(t.turn)["asked"] == "place")
    legal = table.legal()
    assert len(legal) == len(list(legal)) == 5040
    assert legal[-1] == legal[np.int64(5039)] == {"place": [6, 5, 4, 3, 2, 1, 0]}
    assert legal[::-2000] == [legal[5039], legal[3039], legal[1039]]
    assert legal[17] in legal and {"pick": 0} not in legal and 3 not in legal
    assert (legal.index(legal[17]), legal.count(legal[17])) == (17, 1)
    with pytest.raises(IndexError, match="5040"):
        legal[5040]
    table.act({"place": np.arange(7)})
    assert len(legal) == 5040
    assert len(finish(table, ["random"] * 4).legal()) == 0


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda t: pickle.loads(pickle.dumps(t))])
def test_a_copy_in_the_middle_of_a_game_plays_on_alike(game, seats, clone):
    players, table = (bots(game) * 2)[-seats:], Table(game, 12)
    for _ in range({"marble": 17, "wgg": 2}[game]):
        table.ask(players[table.turn])
    other, before = clone(table), table.record()
    finish(other, players)
    assert table.record() == before != other.record()
    assert finish(table, players).record() == other.record()


def test_resampling_keeps_all_that_the_seat_knows_and_nothing_else(game, seats):
    rules = {"marble": {"multipliers": [-2, 0, 0, 1, 3, 7, 7], "goal": 70}, "wgg": {}}[game]
    changed = 0
    for seed in range(6):
        for step, table in enumerate(positions(game, seed, rules=rules)):
            seat = step % seats
            guess = table.resample(seat, step)
            assert (guess.view(seat), guess.events(seat)) == (
                table.view(seat),
                table.events(seat),
            )
            # The guess has other secrets and another seed, and yet it leads to the same guesses.
            first, second = (t.resample(seat, 99) for t in (table, guess))
            assert pickle.dumps(first) == pickle.dumps(second)
            changed += moves(guess.record()) != moves(table.record())
    assert changed > 50 if game == "marble" else changed == 0


def test_a_resampled_game_can_be_played_and_replayed(game, seats, run):
    table = next(t for step, t in enumerate(positions(game, 12)) if step == 2)
    ends = [finish(table.resample(0, seed), ["greedy"] * seats).record() for seed in range(8)]
    assert len(set(ends)) > 1
    assert json.loads(run(game, "replay", "-", "--json", input=ends[0]))["finished"]


def test_cards_come_from_a_file_or_a_list(tmp_path):
    text = "".join(f"Gód {n};of tests;{n + 1}0;1;2;3\r\n" for n in range(6))
    (tmp_path / "deck.csv").write_text(text, encoding="utf-16")
    table = Table("wgg", 1, cards=tmp_path / "deck.csv", rules={"ties": "reroll"})
    earth = sorted(card[0] for hand in table.view(0)["hands"] for card in hand)
    assert earth == [10, 20, 30, 40, 50, 60]
    header = json.loads(table.record().splitlines()[0])
    assert Table("wgg", 1, cards=header["cards"], rules=header["rules"]).record() == table.record()

    with pytest.raises(FileNotFoundError, match="missing"):
        Table("wgg", cards=tmp_path / "missing")
    (tmp_path / "bad").write_text("Zeus|Sky|1|2|x|4\n")
    with pytest.raises(ValueError, match="line 1"):
        Table("wgg", cards=tmp_path / "bad")


endless = []
endless.append(endless)


@pytest.mark.parametrize(
    ("arguments", "error", "why"),
    [
        ({"game": "chess"}, ValueError, "marble.*wgg"),
        ({"seed": -1}, ValueError, "seed"),
        ({"seed": 2**64}, ValueError, "seed"),
        ({"seed": "1"}, TypeError, "seed"),
        ({"game_number": 0}, ValueError, "game_number"),
        ({"rules": {"gaol": 5}}, ValueError, "gaol"),
        ({"rules": {"goal": 0}}, ValueError, "goal"),
        ({"rules": {"goal": 10**30}}, ValueError, "too large"),
        ({"rules": {"multipliers": endless}}, ValueError, "nested"),
        ({"rules": [1]}, TypeError, "dict"),
        ({"cards": []}, ValueError, "wgg"),
        ({"game": "wgg", "cards": []}, ValueError, "six|6"),
        ({"game": "wgg", "cards": 3}, TypeError, "path"),
    ],
)
def test_a_wrong_argument_is_named(arguments, error, why):
    with pytest.raises(error, match=why):
        Table(**{"game": "marble", **arguments})


@pytest.mark.parametrize(
    ("call", "error", "why"),
    [
        (lambda t: t.act({"pick": 9}), IllegalMoveError, "slot"),
        (lambda t: t.act({"pick": 0}), IllegalMoveError, "must"),
        (lambda t: t.act({"pick": True}), IllegalMoveError, "not a move"),
        (lambda t: t.act({"pick": 0, "why": "x"}), IllegalMoveError, "not a move"),
        (lambda t: t.act({"pick": object()}), TypeError, "object"),
        (lambda t: t.act("pick 0"), TypeError, "dict"),
        (lambda t: t.ask("human"), ValueError, "random, careless, greedy"),
        (lambda t: t.view(4), ValueError, "no seat 4"),
        (lambda t: t.events(-1), ValueError, "no seat -1"),
        (lambda t: t.resample(7, 1), ValueError, "no seat 7"),
        (lambda t: t.observe(0, [0]), IllegalMoveError, "pick 0"),
        (lambda t: t.move_for([65]), IllegalMoveError, "no action 65"),
        (lambda t: t._restore("marble", "{}"), ValueError, "missing"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(call, error, why):
    table = Table("marble", 1)
    before = pickle.dumps(table)
    with pytest.raises(error, match=why):
        call(table)
    assert pickle.dumps(table) == before


def test_nothing_is_played_after_the_end(game, seats):
    table = finish(Table(game, 1), ["random"] * seats)
    with pytest.raises(IllegalMoveError, match="over"):
        table.ask("random")
    assert max(table.rewards()) == 1 and sum(table.rewards()) == pytest.approx(0)
