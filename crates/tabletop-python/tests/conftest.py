import os
import subprocess

import pytest


@pytest.fixture(params=["marble", "wgg"])
def game(request):
    return request.param


@pytest.fixture
def seats(game):
    return {"marble": 4, "wgg": 2}[game]


@pytest.fixture
def run(tmp_path):
    """Runs a command in an empty folder. `marble` and `wgg` must be on the PATH."""

    def run(*command, **options):
        environment = {**os.environ, "TABLETOP_STATE_HOME": str(tmp_path / "state")}
        return subprocess.check_output(
            list(map(str, command)), cwd=tmp_path, env=environment, text=True, **options
        )

    return run
