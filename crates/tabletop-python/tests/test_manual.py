import re
import sys
from pathlib import Path

import pytest

from tabletop_games import Table

PACKAGE = Path(__file__).parents[1]
MANUAL = (PACKAGE.parents[1] / "docs" / "python.md").read_text()
EXAMPLES = re.findall(r"```python\n(.*?)```", MANUAL, re.DOTALL)


@pytest.mark.parametrize("example", [code for code in EXAMPLES if "sb3_contrib" not in code])
def test_the_manuals_example_runs(example, run):
    run(sys.executable, "-c", example, input="")


def test_the_manuals_layouts_cover_the_observations():
    spans = [
        tuple(map(int, span)) for span in re.findall(r"^\| `\[(\d+):(\d+)\]`", MANUAL, re.MULTILINE)
    ]
    ends = [end for (_, end), (start, _) in zip(spans, [*spans[1:], (0, 0)]) if end != start]
    assert ends == [len(Table(game).observe(0)["observation"]) for game in ("marble", "wgg")]


def test_the_example_learns_by_self_play_and_enters_a_league(run):
    output = run(sys.executable, PACKAGE / "examples" / "train.py", "--updates", 90, "--games", 4)
    assert float(re.search(r"It wins ([\d.]+)%", output)[1]) > 50
    assert re.search(r"^ *\d+\W+mine +\d+", output, re.MULTILINE)
