import random
import subprocess
import sys
from pathlib import Path

import pytest

import parlour

VARIANTS = [
    ("four", {}),
    ("four", {"width": 12, "height": 5, "connect": 5}),
    ("chickapig", {"stall": 10, "stalled": "leader"}),
    ("qwirkle", {}),
    ("qwirkle", {"players": 3, "radius": 3, "powerups": 4, "jam": "wild"}),
    ("qwirkle", {"rules": "classic", "players": 4}),
]


@pytest.fixture(params=[parlour.Game(name, **options) for name, options in VARIANTS], ids=repr)
def game(request):
    return request.param


@pytest.fixture
def states(game):
    """Every state of one game, chance's included. Swaps are rare, or Qwirkle would end at once."""
    rng, state = random.Random(1), game.start()
    seen = [state.copy()]
    while state.to_move is not None:
        others = [action for action in state.legal if not action.startswith("swap")]
        state.play(rng.choice(others if others and rng.random() < 0.95 else state.legal))
        seen.append(state.copy())
    return seen


@pytest.fixture
def some_states(states):
    return [*states[:: 1 + len(states) // 15], states[-1]]


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a program of this environment, such as the wheel's `parlour`, and gives its output."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PARLOUR_HOME", str(tmp_path / "home"))

    def run(program, *arguments, stdin="", code=0):
        command = [Path(sys.executable).with_name(program), *map(str, arguments)]
        done = subprocess.run(command, input=stdin, capture_output=True, text=True)
        assert done.returncode == code, done.stderr
        return done.stdout

    return run
