"""Seats a bot at a browser's table, so that you can play against it.

Usage: python3 remote_bot.py TABLE_LINK COMMAND...
"""

import json
import random
import subprocess
import sys
import time
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

Json = dict[str, Any]


def call(url: str, token: str = "", body: Json | None = None) -> Json:
    headers = {"Accept": "application/json"}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    data = None if body is None else json.dumps(body).encode()
    with urlopen(Request(url, data, headers), timeout=30) as response:
        answer: Json = json.load(response)
        return answer


def play(table: str, bot: "subprocess.Popen[str]") -> None:
    """Turns the table's JSON into the bot protocol, game after game, until the table closes."""
    assert bot.stdin and bot.stdout

    def tell(**message: Json) -> None:
        print(json.dumps(message), file=bot.stdin, flush=True)

    token = call(f"{table}/seats", body={"name": f"Bot {random.randrange(100)}"})[
        "token"
    ]
    told: list[Json] | None = None
    while (seen := call(table, token))["state"] != "closed" and seen[
        "seat"
    ] is not None:
        view, events, prompt = seen["view"], seen["events"], seen["prompt"]
        if not events:
            told = None
        elif told is None or events[: len(told)] != told:
            game = {"game": seen["game"], "seat": seen["seat"], "rules": view["rules"]}
            tell(start={"protocol": 1, "bot_seed": random.getrandbits(53), **game})
            told = []
        if told is not None and events != told:
            for event in events[len(told) :]:
                tell(event=event)
            told = events
            if view["outcome"]:
                tell(end=view["outcome"])
        if not prompt:
            time.sleep(0.3)
            continue
        move = prompt["legal"][0]
        if prompt["asked"] != "ready":
            tell(decide={"view": view, "legal": prompt["legal"]})
            move = json.loads(bot.stdout.readline() or sys.exit("the bot has stopped"))
        call(f"{table}/moves", token, {"prompt": prompt["id"], "move": move})


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    table = sys.argv[1].replace("/t/", "/tables/")
    pipe = subprocess.PIPE
    try:
        with subprocess.Popen(
            sys.argv[2:], stdin=pipe, stdout=pipe, encoding="utf-8"
        ) as bot:
            play(table, bot)
    except HTTPError as refusal:
        sys.exit(f"the server refused: {refusal.read().decode()}")
    except (OSError, ValueError) as error:
        sys.exit(f"cannot go on: {error}")


if __name__ == "__main__":
    main()
