"""Pickles that release 0.1.1 wrote."""

import json
import pickle
from pathlib import Path

PICKLES = Path(__file__).parents[2] / "dev/checks/tests/data/release-0.1.1/pickles"


def test_pickles_open_and_play_on(game):
    stored = pickle.loads((PICKLES / f"{game}.pickle").read_bytes())
    expected = json.loads((PICKLES / f"{game}.json").read_text())
    for name in ["table", "resampled"]:
        while stored[name].turn is not None:
            stored[name].ask("greedy")
        assert stored[name].record() == expected[name]
    environment = stored["environment"]
    assert environment.agent_selection == expected["agent"]
    assert environment.last()[0]["observation"].tolist() == expected["observation"]
