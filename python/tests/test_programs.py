"""The command in the wheel, the examples and the manual."""

import doctest
import importlib.metadata
import json
import re
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import parlour
from parlour import data

EXAMPLES = Path(__file__).parents[1] / "examples"
MANUAL = Path(__file__).parents[2] / "docs" / "python.md"


def test_the_wheel_has_the_command(run):
    assert run("parlour", "--version") == f"parlour {parlour.__version__}\n"
    assert run("python", "-m", "parlour", "solve", "4453") == "4453 -2\n"
    run("parlour", "solve", "9", code=1)


def test_ctrl_c_ends_the_command():
    command = [sys.executable, "-m", "parlour", "solve"]
    # A shell's background job ignores the signal, and its children would inherit that.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    signal.signal(signal.SIGINT, before)
    with process:
        print("4453", file=process.stdin, flush=True)
        assert process.stdout.readline() == "4453 -2\n"
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == -signal.SIGINT


def test_importing_loads_no_extra_and_a_missing_one_is_named(run):
    script = """
import sys, parlour
print([name for name in ["numpy", "gymnasium", "pettingzoo", "pyspiel"] if name in sys.modules])
sys.modules["pyspiel"] = None
try:
    parlour.openspiel
except ImportError as error:
    print(error)
"""
    loaded, message = run("python", "-c", script).splitlines()
    assert loaded == "[]"
    assert "[openspiel]" in message


@pytest.mark.parametrize(
    ("example", "game"),
    [
        ("lookahead", "qwirkle"),
        ("lookahead", "qwirkle -orules=classic"),
        ("lookahead_chickapig", "chickapig"),
    ],
)
def test_the_look_ahead_bots_enter_the_arena(run, example, game):
    file = EXAMPLES / f"{example}.py"
    flags = ["--games=2", "--bot-time=60000", "--seed=1", "--no-luck", "--json"]
    report = json.loads(run("parlour", "arena", *game.split(), f"py:{file}", "easy", *flags))
    assert report["players"][0]["wins"] == 2 and len(file.read_text().splitlines()) < 20


def test_ray_labels_what_one_process_would(run, tmp_path):
    output = run("python", EXAMPLES / "label_on_ray.py", "out", "--count=300", "--nodes=2000", "--shards=2")
    assert output.endswith("Labelled 300 of 300\n")
    alone = data.label(data.Sample(parlour.Game("four"), 300, seed=1), 2000, progress=False)
    np.testing.assert_array_equal(data.load(tmp_path / "out").values, alone.values)


def test_the_examples_in_the_manual_and_the_docstrings_hold(run):
    blocks = "\n".join(re.findall(r"```pycon\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL))
    manual = doctest.DocTestParser().get_doctest(blocks, {}, MANUAL.name, None, None)
    for result in [doctest.DocTestRunner().run(manual), doctest.testmod(parlour), doctest.testmod(data)]:
        assert result.attempted
        assert not result.failed


def test_everything_public_has_a_docstring():
    for thing in [getattr(parlour, name) for name in parlour.__all__]:
        members = (
            [member for name, member in vars(thing).items() if name[0] != "_"]
            if isinstance(thing, type)
            else []
        )
        assert all(each.__doc__ for each in [thing, *members]), thing


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux holds a process to its limit")
def test_what_memory_cannot_hold_is_an_exception(run):
    script = """
import os, resource, numpy, parlour
from parlour import data
in_use = int(open("/proc/self/statm").read().split()[0]) * os.sysconf("SC_PAGE_SIZE")
resource.setrlimit(resource.RLIMIT_AS, (in_use + (1 << 30),) * 2)
game = parlour.Game("qwirkle")
state = game.start()
state.settle(1)
steps, batch = [], parlour.Batch(game, 20_000)
for call in [
    lambda: parlour.Batch(game, 262_144).reset(),
    lambda: parlour.Search(game, 10**6).run([state] * 100, print),
    lambda: data.Sample(game, 10**15, seed=1),
    lambda: state.__setstate__(range(10**15)),
    lambda: [steps.append(batch.reset()) for _ in range(100)],
]:
    try:
        call()
    except Exception as error:
        print(type(error).__name__)
"""
    assert run("python", "-c", script).split() == [
        *["MemoryError"] * 2,
        "ValueError",
        "TypeError",
        "MemoryError",
    ]


def test_alphazero_trains_and_enters_the_arena(run):
    assert "perfect" in run("python", EXAMPLES / "alphazero.py", 2)
    players = [f"py:{EXAMPLES / 'alphazero.py'}", "random"]
    report = run("parlour", "arena", "four", *players, "--games=2", "--bot-time=60000", "--seed=1", "--json")
    assert json.loads(report)["players"][0]["wins"] == 2


def test_the_wheel_has_its_licences():
    assert {"LICENSE-APACHE", "LICENSE-MIT"} <= {file.name for file in importlib.metadata.files("parlour")}
