"""A bot for both games. To change how it plays, change any function above `main`."""

import json
import random
import sys
from functools import partial
from typing import Any

Json = dict[str, Any]
ELEMENTS = ["earth", "water", "air", "fire"]


def start(game: Json) -> None:
    """A game begins. Forget whatever you noted in the last one."""


def observe(name: str, event: Json) -> None:
    """Something has happened, such as "picked" with {"seat": 2, "slot": 6, "multiplier": 7}."""


def marble_place(view: Json) -> list[int]:
    """As Master, give the card for each slot. Card n has view["rules"]["multipliers"][n]."""
    return [0, 1, 2, 3, 4, 5, 6]


def marble_score(view: Json, move: Json) -> float:
    """Pick the slot that promises most. Every other kind of move is a tie."""
    if "pick" not in move:
        return 0
    slot: int = move["pick"]
    seen: int | None = view["slots"][slot]["multiplier"]
    mean: float = sum(view["rules"]["multipliers"]) / 7
    return slot * (mean if seen is None else seen)


def wgg_score(view: Json, move: Json) -> float:
    """Fight where our best card most outweighs theirs, and send that card."""
    ours: list[list[int]] = view["hands"][view["seat"]]
    theirs: list[list[int]] = view["hands"][1 - view["seat"]]
    element = ELEMENTS.index(view["pillar"] or move["pillar"])
    if "send" in move:
        position: int = move["send"]
        return ours[position][element]
    return max(card[element] for card in ours) / max(card[element] for card in theirs)


def main() -> None:
    score = marble_score
    for line in sys.stdin:
        message = json.loads(line)
        if "start" in message:
            # Starting afresh from bot_seed is what lets a seed reproduce the game.
            random.seed(message["start"]["bot_seed"])
            score = marble_score if message["start"]["game"] == "marble" else wgg_score
            start(message["start"])
        elif "event" in message:
            for name, event in message["event"].items():
                observe(name, event)
        elif "decide" in message:
            view, legal = message["decide"]["view"], message["decide"]["legal"]
            if "place" in legal[0]:  # There are too many placements to be listed.
                legal = [{"place": marble_place(view)}]
            random.shuffle(legal)  # So that ties are broken at random.
            print(json.dumps(max(legal, key=partial(score, view))), flush=True)


if __name__ == "__main__":
    main()
