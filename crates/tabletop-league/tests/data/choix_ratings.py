"""Writes choix.json: made-up games, and the strengths that the choix package fits to them."""

import json
import random
from pathlib import Path

import choix  # type: ignore[import-not-found]


def case(entries: int, seats: int, games: int) -> dict[str, object]:
    weights = [2 ** random.gauss(0, 1) for _ in range(entries)]
    played = []
    for _ in range(games):
        players = random.sample(range(entries), seats)
        winner = random.choices(players, [weights[player] for player in players])[0]
        played.append((winner, [player for player in players if player != winner]))
    strengths = choix.ilsr_top1(entries, played, max_iter=1000, tol=1e-12)
    return {"games": played, "strengths": list(strengths)}


random.seed(1)
cases = [case(4, 4, 600), case(6, 2, 900), case(10, 4, 2000)]
Path(__file__).with_name("choix.json").write_text(
    json.dumps(cases, separators=(",", ":")) + "\n"
)
