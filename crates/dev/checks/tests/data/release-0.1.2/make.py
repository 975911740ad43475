"""Run once, in this folder, with the released programs on the PATH and its package installed."""

import http.cookiejar
import json
import os
import pickle
import shutil
import subprocess
import tempfile
import time
import urllib.request
import zipfile
from pathlib import Path

import tabletop_games

GAMES = {"marble": 4, "wgg": 2}
FIRST_MOVE = """#!/bin/sh
while read -r line; do
  case $line in '{"decide"'*) line=${line#*'"legal":['}; echo "${line%%'}'*}}";; esac
done
"""


def run(command, folder=".", typed="", state=None):
    environment = {
        **os.environ,
        "TABLETOP_STATE_HOME": str(state or tempfile.mkdtemp()),
    }
    options = {"cwd": folder, "env": environment, "input": typed, "text": True}
    return subprocess.check_output(command.split(), **options)


def league():
    """A Moodle export with two sound bots and a broken one, and its folder with their marks."""
    Path("league").mkdir()
    with zipfile.ZipFile("league/export.zip", "w") as export:
        export.writestr("Kim Lee_41_assignsubmission_file/bot.sh", FIRST_MOVE)
        export.writestr("Zoë B_42_assignsubmission_file/src/main.sh", FIRST_MOVE)
        export.writestr("Sam_43_assignsubmission_file/bot.sh", "#!/bin/sh\nexit 3\n")
    command = "wgg league export.zip --seed 1 --with random,greedy --json"
    for games, folder in [(16, "wgg"), (32, tempfile.mkdtemp())]:
        standings = run(f"{command} --games {games} --out {folder}", "league")
        Path(f"league/wgg-{games}.json").write_text(standings)


def deck():
    """A deck that was played with and then lost a card, so that each of its side files has something to say."""
    Path("deck").mkdir()
    names = ["Zeus", "Héra", "Ares", "Gaia", "Nyx", "Iris", "Nike"]
    cards = [f"{name};;{20 + at};25;40;{15 - at}\r\n" for at, name in enumerate(names)]
    header = "Name;Description;Earth;Water;Air;Fire\r\n"
    Path("deck/cards.csv").write_bytes((header + "".join(cards)).encode("cp1252"))
    run("wgg play --seed 1 --seats greedy,random --cards cards.csv --save", "deck")
    saved = Path("deck/cards.csv").read_bytes().decode("cp1252")
    played = next(
        name for name, card in zip(names, cards, strict=True) if card not in saved
    )
    run(f"wgg cards remove {played} --cards cards.csv", "deck")
    reset = shutil.copytree("deck", f"{tempfile.mkdtemp()}/deck")
    run("wgg cards reset --cards cards.csv", reset)
    shutil.copy(f"{reset}/cards.csv", "deck/after-reset.csv")


def kept_games():
    """A finished game, and one that was left after a move."""
    state = Path("state").absolute()
    for game, seats in GAMES.items():
        settings = "--goal 30" if game == "marble" else "--no-save"
        for seed, answers in [(1, 200), (2, 1)]:
            bots = ",".join(["greedy"] * (seats - 1))
            command = (
                f"{game} play --seed {seed} --seats human,{bots} --name Kim {settings}"
            )
            run(command, typed="auto\n" * answers, state=state)
        Path(f"{game}-games.txt").write_text(run(f"{game} games", state=state))


def first_actions(seen):
    return seen["action_mask"].argmax(-1)


def pickles():
    """Each is stored in mid-game, beside what it then went on to do."""
    Path("pickles").mkdir()
    for game in GAMES:
        rules = {"goal": 40} if game == "marble" else None
        table = tabletop_games.Table(game, 12, rules=rules)
        for _ in range(2):
            table.ask("greedy")
        vector = tabletop_games.VectorEnv(game, 2, "greedy", rules=rules)
        single = tabletop_games.Env(game, "greedy", rules=rules)
        agents = getattr(tabletop_games, f"{game}_v0").env(rules=rules)
        agents.reset(seed=3)
        agents.step(int(first_actions(agents.last()[0])))
        seen = {}
        for name, environment in {"vector": vector, "single": single}.items():
            seen[name] = environment.step(first_actions(environment.reset(seed=3)[0]))[
                0
            ]
        stored = {"table": table, "vector": vector, "single": single, "agents": agents}
        Path(f"pickles/{game}.pickle").write_bytes(pickle.dumps(stored))

        while table.turn is not None:
            table.ask("greedy")
        expected = {"table": table.record(), "agent": agents.agent_selection}
        expected["vector_actions"], expected["single_actions"] = [], []
        for _ in range(30):
            expected["vector_actions"].append(first_actions(seen["vector"]).tolist())
            seen["vector"] = vector.step(expected["vector_actions"][-1])[0]
        expected["vector"] = [vector.record(at) for at in range(2)]
        ended = False
        while not ended:
            expected["single_actions"].append(int(first_actions(seen["single"])))
            seen["single"], _, ended, _, _ = single.step(expected["single_actions"][-1])
        expected["single"] = single.record()
        Path(f"pickles/{game}.json").write_text(json.dumps(expected) + "\n")


def server():
    """A database with one browser's tables, its cookie, and what the JSON routes then showed it."""
    folder, jar = tempfile.mkdtemp(), http.cookiejar.CookieJar()
    browser = urllib.request.build_opener(urllib.request.HTTPCookieProcessor(jar))
    command = f"tabletop-web --port 0 --delay 0 --no-open --data {folder}"
    process = subprocess.Popen(command.split(), stdout=subprocess.PIPE, text=True)
    address = process.stdout.readline().strip()

    def call(path, body=None):
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(
            address + path, data, {"accept": "application/json"}
        )
        return browser.open(request).read().decode()

    def table(form):
        return browser.open(f"{address}/tables", form.encode()).url.removeprefix(
            address
        )

    def play(path, moves):
        while moves and (state := json.loads(call(path)))["state"] != "over":
            if prompt := state["prompt"]:
                call(
                    f"{path}/moves",
                    {"prompt": prompt["id"], "move": prompt["legal"][0]},
                )
                moves -= 1
        time.sleep(0.5)

    browser.open(address)
    war = table("game=wgg&name=Kim+Lee&seed=4&bot=greedy")
    play(war, 1000)
    call(f"{war}/again", {"after": 1})
    marble = table("game=marble&seed=3&bot=greedy")
    play(marble, 3)
    call(f"{marble}/away", {"away": True})
    while json.loads(call(marble))["state"] != "over":
        time.sleep(0.1)
    held = table("game=marble&seed=5&seats=human&seats=human&seats=greedy&seats=greedy")
    urllib.request.urlopen(
        urllib.request.Request(
            f"{address}{held}/seats", b'{"name":"Sam"}', {"accept": "application/json"}
        )
    )
    play(held, 1)
    paths = ["/own", war, marble, held, f"{war}/record", f"{war}/GameCards.dat"]
    stored = {
        "cookie": "; ".join(f"{cookie.name}={cookie.value}" for cookie in jar),
        "answers": {path: call(path) for path in paths},
    }
    process.terminate()
    process.wait()
    Path("server").mkdir()
    shutil.copy(f"{folder}/tables.sqlite", "server")
    Path("server/browser.json").write_text(json.dumps(stored, indent=1) + "\n")


for make in [league, deck, kept_games, pickles, server]:
    make()
