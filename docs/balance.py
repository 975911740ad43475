"""Draws the plots on the page about balance. It needs `marble` and `wgg` on the PATH."""

import csv
import json
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

IMAGES = Path(__file__).with_name("images")
ROLES = {
    "ordinary": "#8a8f98",
    "seer": "#2f7de1",
    "master": "#e0a020",
    "gambler": "#d9432b",
}


def run(command: str, folder: str) -> str:
    """A command's output. It runs in an empty folder, so `wgg` uses the starter deck."""
    done = subprocess.run(
        command.split(), cwd=folder, check=True, capture_output=True, text=True
    )
    return done.stdout


def text(x: float, y: float, words: str, anchor: str = "start") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{words}</text>'


def save(name: str, height: int, parts: list[str]) -> None:
    start = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="640" height="{height}" '
        'font-family="sans-serif" font-size="13"><rect width="100%" height="100%" fill="#fff"/>'
    )
    (IMAGES / name).write_text("\n".join([start, *parts, "</svg>\n"]))


def wins_by_first_role(bot: str, flags: str, folder: str) -> Counter[str]:
    run(
        f"marble sim --seed 1 --seats {','.join([bot] * 4)} {flags} --csv games.csv",
        folder,
    )
    with Path(folder, "games.csv").open() as rows:
        return Counter(
            row["first_role"] for row in csv.DictReader(rows) if row["result"] == "win"
        )


def plot_first_roles(folder: str) -> None:
    tables = [
        ("random", "random", "--games 100000"),
        ("greedy", "greedy", "--games 100000"),
        ("greedy, goal 50", "greedy", "--games 100000 --goal 50"),
        ("expert", "expert", "--games 600"),
    ]
    parts = [text(10, 20, "Share of wins by first role, among four bots of one kind")]
    for column, (role, colour) in enumerate(ROLES.items()):
        parts.append(
            f'<circle cx="{136 + 110 * column}" cy="42" r="6" fill="{colour}"/>'
        )
        parts.append(text(147 + 110 * column, 47, role.title()))
    for row, (label, bot, flags) in enumerate(tables):
        wins, x, y = wins_by_first_role(bot, flags, folder), 130.0, 62 + 38 * row
        print(label, {role: f"{wins[role] / wins.total():.1%}" for role in ROLES})
        parts.append(text(120, y + 20, label, "end"))
        for role, colour in ROLES.items():
            share = wins[role] / wins.total()
            size = f'width="{500 * share:.1f}" height="30"'
            parts.append(
                f'<rect x="{x:.1f}" y="{y}" {size} fill="{colour}" opacity=".7"/>'
            )
            if share > 0.06:
                parts.append(text(x + 250 * share, y + 20, f"{share:.0%}", "middle"))
            x += 500 * share
    save("first-roles.svg", 220, parts)


def plot_wear(folder: str) -> None:
    series = []
    for seed in range(1, 201):
        games = run(
            f"wgg --seed {seed} --seats greedy,greedy --games 999 --json", folder
        )
        series.append([json.loads(line)["rounds"] for line in games.splitlines()])
    means = [sum(rounds) / len(rounds) for rounds in zip(*series, strict=False)]
    print(
        "games until the deck is exhausted:", sorted({len(games) for games in series})
    )
    print(
        "mean rounds:",
        {game: round(means[game - 1], 1) for game in (1, 30, 60, 80, 92)},
    )
    points = " ".join(
        f"{56 + 6 * n},{240 - 1.6 * mean:.1f}" for n, mean in enumerate(means)
    )
    parts = [
        text(
            10,
            20,
            "Mean rounds in a game, as two greedy bots wear the starter deck out",
        ),
        f'<polyline points="{points}" fill="none" stroke="#2f7de1" stroke-width="2"/>',
        '<path d="M50 40V240H620" fill="none" stroke="#555"/>',
        *(text(50 + 6 * game, 258, str(game), "middle") for game in range(10, 91, 10)),
        *(
            text(42, 244 - 1.6 * rounds, str(rounds), "end")
            for rounds in range(0, 121, 30)
        ),
        text(335, 277, "game of the series", "middle"),
    ]
    save("deck-wear.svg", 285, parts)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        plot_first_roles(scratch)
        plot_wear(scratch)
