"""The manual's example that seats an outside bot at a browser's table."""

import json
import subprocess
import sys
import time
from pathlib import Path
from urllib.request import Request, urlopen

DOCS = Path(__file__).parents[3] / "docs"


def test_a_bot_plays_game_after_game_against_a_person(game, seats, tmp_path):
    flags = ["--port", "0", "--no-open", "--delay", "0", "--data", tmp_path]
    server = subprocess.Popen(["tabletop-web", *flags], stdout=subprocess.PIPE, text=True)
    address, headers = server.stdout.readline().strip(), {"Accept": "application/json"}

    def call(path, **body):
        data = json.dumps(body).encode() if body else None
        return json.load(urlopen(Request(address + path, data, headers)))

    try:
        players = ["human", "human", "greedy", "greedy"][:seats]
        code = call("/tables", game=game, seats=players, rules={"max_rounds": 2})["table"]
        table = f"/tables/{code}"
        headers["Authorization"] = "Bearer " + call(f"{table}/seats", name="Kim")["token"]
        example = [sys.executable, DOCS / "remote_bot.py", f"{address}/t/{code}"]
        bot = subprocess.Popen(
            [*example, "sh", "-c", f"tee heard | python3 {DOCS}/bot.py"], cwd=tmp_path
        )
        while (seen := call(table))["game_number"] < 2 or seen["state"] != "over":
            assert bot.poll() is None
            if prompt := seen["prompt"]:
                call(f"{table}/moves", prompt=prompt["id"], move=prompt["legal"][0])
            elif seen["state"] == "over":
                call(f"{table}/again", after=1)
            time.sleep(0.02)
        call(f"{table}/close", sure=True)
        assert bot.wait(20) == 0
        assert (tmp_path / "heard").read_text().count('{"start"') == 2
    finally:
        server.kill()
