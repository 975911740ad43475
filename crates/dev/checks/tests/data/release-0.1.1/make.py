"""Run once, in this folder, with the released programs on the PATH and its package installed."""

import json
import os
import pickle
import shutil
import subprocess
import tempfile
import time
import urllib.error
import urllib.request
from pathlib import Path

import tabletop_games

GAMES = {"marble": 4, "wgg": 2}


def run(command, folder=".", typed="", state=None):
    environment = {
        **os.environ,
        "TABLETOP_STATE_HOME": str(state or tempfile.mkdtemp()),
    }
    options = {"cwd": folder, "env": environment, "input": typed, "text": True}
    return subprocess.check_output(command.split(), **options)


def seeds():
    """Each line of a seeds.txt is a file's name, and the arguments whose output it holds."""
    for game, bots in [
        ("marble", "expert,bluffer,greedy,random"),
        ("wgg", "expert,greedy"),
    ]:
        commands = {
            "play.txt": f"play --seed 7 --seats {bots}",
            "games.jsonl": f"play --seed 8 --seats {bots} --games 4 --json",
            "sim.txt": "sim --seed 9 --games 300 --rotate",
            "sim.json": "sim --seed 9 --games 300 --json",
            "rules.txt": "rules",
        }
        Path(game).mkdir()
        Path(game, "seeds.txt").write_text(
            "".join(f"{a} {b}\n" for a, b in commands.items())
        )
        for name, arguments in commands.items():
            Path(game, name).write_text(run(f"{game} {arguments}"))
        run(
            f"{game} sim --seed 9 --games 5 --csv games.csv --rounds-csv rounds.csv",
            game,
        )


def leagues():
    bot = """#!/bin/sh
while read -r line; do
  case $line in '{"decide"'*) line=${line#*'"legal":['}; echo "${line%%'}'*}}";; esac
done
"""
    Path("league/bots").mkdir(parents=True)
    for name, script in {
        "Zoë; C": bot,
        "=Al": bot,
        "broken": "#!/bin/sh\nexit 3\n",
    }.items():
        Path(f"league/bots/{name}.sh").write_text(script)
        Path(f"league/bots/{name}.sh").chmod(0o755)
    for game in GAMES:
        league = f"{game} league bots --seed 1 --with random,greedy --json"
        for games, folder in [(16, game), (32, tempfile.mkdtemp())]:
            standings = run(f"{league} --games {games} --out {folder}", "league")
            Path(f"league/{game}-{games}.json").write_text(standings)


def kept_games():
    """More games than are kept, so that the oldest have only their results left."""
    state = Path("state").absolute()
    for game, seats in GAMES.items():
        settings = "--goal 30" if game == "marble" else "--no-save"
        for seed in range(23):
            bots = ",".join(["random" if seed % 3 else "greedy"] * (seats - 1))
            # The last game is left after one move.
            typed = "auto\n" * (200 if seed < 22 else 1)
            command = f"{game} play --seed {seed} --seats human,{bots} {settings}"
            run(command, typed=typed, state=state)
        Path(game, "kept.txt").write_text(run(f"{game} games", state=state))


def pickles():
    Path("pickles").mkdir()
    for game in GAMES:
        table = tabletop_games.Table(game, 12)
        for _ in range(2 if game == "wgg" else 17):
            table.ask("greedy")
        environment = getattr(tabletop_games, f"{game}_v0").env()
        environment.reset(seed=3)
        for _ in range(2):
            environment.step(int(environment.last()[0]["action_mask"].argmax()))
        stored = {
            "table": table,
            "resampled": table.resample(0, 4),
            "environment": environment,
        }
        Path(f"pickles/{game}.pickle").write_bytes(pickle.dumps(stored))
        expected = {}
        for name in ["table", "resampled"]:
            while stored[name].turn is not None:
                stored[name].ask("greedy")
            expected[name] = stored[name].record()
        expected["agent"] = environment.agent_selection
        expected["observation"] = environment.last()[0]["observation"].tolist()
        Path(f"pickles/{game}.json").write_text(json.dumps(expected) + "\n")


LATIN = "Zeus Hera Ares Gaia Nyx"
NAMES = {
    "utf-8": "Δίας Héra Арес ガイア Nyx Iris",
    "utf-8-sig": "Δίας Héra Арес ガイア Nyx Iris",
    "utf-16": "Δίας Héra Арес ガイア Nyx Iris",
    "utf-16-le": "Δίας Héra Арес ガイア Nyx Iris",
    "utf-16-be": "Δίας Héra Арес ガイア Nyx Iris",
    "cp1252": "Hélios Héphaïstos Perséphone Arès Niké Séléné",
    "cp1252.danish": f"Frøya {LATIN}",
    "cp1252.icelandic": f"Iðunn {LATIN}",
    "cp1252.italian": f"Divinità {LATIN}",
    "cp1252.mixed": "Þórr Ægir Kõu Väinämöinen Plutão Èr",
    "cp1250": "Słońce Mądrość Żona Księżyc Śmierć Miłość",
    "cp1250.hungarian": f"Ég-ő {LATIN}",
    "cp1251": "Зевс Гера Арес Гея Нюкта Ирида",
    "koi8-r": "Зевс Гера Арес Гея Нюкта Ирида",
    "cp1253": "Δίας Ήρα Άρης Γαία Νύχτα Ίριδα",
    "cp1254": "Gökyüzü Savaş Aşk Tanrıça Işık Dağ",
    "cp1255": "זאוס הרה ארס גאיה ניקס איריס",
    "cp1256": "زيوس هيرا آريس غايا نيكس إيريس",
    "cp1257": "Dzeusas Žemė Saulė Mėnulis Aušra Perkūnas",
    "cp874": "ซุส เฮรา แอรีส ไกอา นิกซ์ ไอริส",
    "gbk": "宙斯 赫拉 阿瑞斯 盖亚 波塞冬 雅典娜",
    "big5": "宙斯 希拉 阿瑞斯 蓋亞 波塞頓 雅典娜",
    "euc-kr": "제우스 헤라 아레스 가이아 포세이돈 아테나",
    "euc-jp": "ゼウス ヘラ アレス ガイア ポセイドン アテナ",
    "shift-jis": "ゼウス ヘラ アレス ガイア ポセイドン アテナ",
}


def decks():
    """Each deck as it was written, as one game saved it, and as a second game did."""
    Path("decks").mkdir()
    for encoding, names in NAMES.items():
        cards = [
            f"{name}||{30 + at}|25|40|15\r\n" for at, name in enumerate(names.split())
        ]
        folder = Path(tempfile.mkdtemp())
        deck, stored = folder / "deck", f"decks/{encoding}"
        deck.write_bytes("".join(cards).encode(encoding.split(".")[0]))
        shutil.copy(deck, f"{stored}.written")
        for seed, name in [(1, "dat"), (2, "played-on")]:
            run(
                f"wgg play --seed {seed} --seats greedy,random --cards deck --save",
                folder,
            )
            shutil.copy(deck, f"{stored}.{name}")
        shutil.copy(folder / "deck.orig", f"{stored}.dat.orig")


def server():
    """A database, and what the JSON routes then answered, in order, to a seat's cookie."""
    folder = tempfile.mkdtemp()

    def start():
        command = f"tabletop-web --port 0 --delay 0 --no-open --data {folder}"
        process = subprocess.Popen(command.split(), stdout=subprocess.PIPE, text=True)
        return process, process.stdout.readline().strip()

    def call(path, cookie=None, body=None):
        headers = {
            "accept": "application/json",
            **({"cookie": cookie} if cookie else {}),
        }
        data = None if body is None else json.dumps(body).encode()
        try:
            reply = urllib.request.urlopen(
                urllib.request.Request(address + path, data, headers)
            )
        except urllib.error.HTTPError as refusal:
            reply = refusal
        return reply, reply.read().decode()

    def first_move(path, cookie):
        prompt = json.loads(call(path, cookie)[1])["prompt"]
        return prompt and {"prompt": prompt["id"], "move": prompt["legal"][0]}

    def table(request, people, finish):
        path = "/tables/" + json.loads(call("/tables", body=request)[1])["table"]
        replies = [call(f"{path}/seats", body={"name": name})[0] for name in people]
        cookies = [reply.headers["set-cookie"].split(";")[0] for reply in replies]
        while finish and json.loads(call(path)[1])["state"] != "over":
            for cookie in cookies:
                if move := first_move(path, cookie):
                    call(f"{path}/moves", cookie, move)
        time.sleep(0.5)
        return path, cookies

    process, address = start()
    marble = {"game": "marble", "seed": 3, "rules": {"goal": 50}, "hints": True}
    deck = Path("decks/utf-8.written").read_text()
    waiting = table({**marble, "seats": ["human"] * 4}, ["Kim"], False)
    playing = table(
        {**marble, "seats": ["human"] * 4}, ["Kim", "Lee", "Zoë B", "Sam"], False
    )
    finished = table(marble, ["Kim"], True)
    war = table({"game": "wgg", "seed": 4, "deck": deck}, ["Kim"], True)
    process.terminate()
    process.wait()
    Path("server").mkdir()
    shutil.copy(f"{folder}/tables.sqlite", "server")

    process, address = start()
    exchanges = []

    def keep(path, cookie=None, body=None):
        reply, text = call(path, cookie, body)
        is_json = reply.headers["content-type"] == "application/json"
        answer = {"json": json.loads(text)} if is_json else {"text": text}
        request = {"path": path, "cookie": cookie, "body": body}
        exchanges.append({**request, "status": reply.status, **answer})

    for path, cookies in [waiting, playing, finished, war]:
        for cookie in [None, *cookies]:
            keep(path, cookie)
    for path, [cookie] in [finished, war]:
        for route in ["record", "games/1/review", "games/2/review", "GameCards.dat"]:
            keep(f"{path}/{route}", cookie)
        keep(f"{path}/again", cookie, {"after": 1})
    path, cookies = playing
    keep(f"{path}/moves", None, {"prompt": 1, "move": {"pick": 1}})
    keep(f"{path}/moves", cookies[0], {"prompt": 99, "move": {"pick": 1}})
    keep(f"{path}/hurry", cookies[0], {})
    keep(f"{path}/seats", None, {"name": "Max"})
    for cookie in cookies:
        move = first_move(path, cookie)
        keep(f"{path}/hint", cookie, {})
        keep(f"{path}/moves", cookie, {**move, "move": {"pick": 1}})
        keep(f"{path}/moves", cookie, move)
        keep(f"{path}/moves", cookie, move)
    for cookie in cookies:
        keep(path, cookie)
    path, [cookie] = waiting
    keep(f"{path}/bots", cookie, {"bot": "greedy", "seat": 2})
    keep(f"{path}/away", cookie, {"away": True})
    keep(path, cookie)
    keep("/tables", None, {"game": "chess"})
    process.terminate()
    lines = [json.dumps(exchange, ensure_ascii=False) + "\n" for exchange in exchanges]
    Path("server/exchanges.jsonl").write_text("".join(lines))


for make in [seeds, leagues, kept_games, pickles, decks, server]:
    make()
