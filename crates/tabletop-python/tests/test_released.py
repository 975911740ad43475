"""Pickles that releases wrote."""

import json
import pickle
from pathlib import Path

DATA = Path(__file__).parents[2] / "dev/checks/tests/data"


def released(release, game):
    pickles = DATA / f"release-{release}/pickles"
    stored = pickle.loads((pickles / f"{game}.pickle").read_bytes())
    return stored, json.loads((pickles / f"{game}.json").read_text())


def test_pickles_open_and_play_on(game):
    stored, expected = released("0.1.1", game)
    for name in ["table", "resampled"]:
        while stored[name].turn is not None:
            stored[name].ask("greedy")
        assert stored[name].record() == expected[name]
    environment = stored["environment"]
    assert environment.agent_selection == expected["agent"]
    assert environment.last()[0]["observation"].tolist() == expected["observation"]


def test_pickled_environments_go_on_as_they_did(game):
    stored, expected = released("0.1.2", game)
    while stored["table"].turn is not None:
        stored["table"].ask("greedy")
    assert stored["table"].record() == expected["table"]
    assert stored["agents"].agent_selection == expected["agent"]
    for name in ["vector", "single"]:
        for actions in expected[f"{name}_actions"]:
            stored[name].step(actions)
    assert [stored["vector"].record(at) for at in range(2)] == expected["vector"]
    assert stored["single"].record() == expected["single"]
