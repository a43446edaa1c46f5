"""Speaks the bot protocol for `py:FILE` and `kaggle:FILE`. It needs nothing but Python."""

import importlib
import json
import operator
import os
import sys
import traceback
import types
from typing import Any, Callable, TextIO

Json = dict[str, Any]
# Takes the messages `start` and `turn`, and gives an action.
Player = Callable[[Json, Json], object]

LONGEST_ACTION = 200


class Fields(Json):
    """A dict whose keys can also be read as attributes."""

    def __getattr__(self, name: str) -> Any:  # noqa: ANN401
        if name not in self:
            raise AttributeError(name)
        return self[name]


class View(Fields):
    """The protocol's view. What only a `parlour.View` has, such as `imagine`, is handed on to one."""

    def __init__(self, start: Json, turn: Json) -> None:
        super().__init__(turn["view"])
        self.game_name, self.options, self.time_ms = start["game"], start["options"], turn["time_ms"]

    def __getattr__(self, name: str) -> Any:  # noqa: ANN401
        if name in self or name.startswith("_"):
            return super().__getattr__(name)
        try:
            return getattr(self.__parlour_view__(), name)
        except ImportError as error:
            raise AttributeError(f"the view has no '{name}' without the package parlour: {error}") from None

    def __str__(self) -> str:
        try:
            return str(self.__parlour_view__())
        except ImportError:
            return repr(self)

    def __parlour_view__(self) -> object:
        if "_typed" not in vars(self):
            package = importlib.import_module("parlour")
            self._typed = package.Game(self.game_name, **self.options).view(dict(self))
        return self._typed


def python_player(names: Json) -> Player:
    choose = names.get("choose")
    if not callable(choose):
        sys.exit("the file has no function choose(view)")
    return lambda start, turn: choose(View(start, turn))


def kaggle_player(names: Json) -> Player:
    """As on Kaggle, the agent is the file's last function, and it may leave out the configuration."""
    functions = [value for value in names.values() if callable(value)]
    if not functions:
        sys.exit("the file has no function agent(observation, configuration)")
    agent = functions[-1]
    wanted = agent.__code__.co_argcount if hasattr(agent, "__code__") else 2

    def play(start: Json, turn: Json) -> int:
        view, seconds = turn["view"], turn["time_ms"] / 1000
        seconds = int(seconds) if seconds.is_integer() else seconds
        board = [slot for row in view["board"] for slot in row]
        observation = Fields(
            board=board, mark=turn["seat"], step=len(view["history"]), remainingOverageTime=0
        )
        configuration = Fields(columns=view["width"], rows=view["height"], inarow=view["connect"])
        configuration.update(actTimeout=seconds, timeout=seconds, agentTimeout=60, runTimeout=1200)
        configuration.update(episodeSteps=1000, __raw_path__=names["__file__"])
        answer = agent(*(observation, configuration)[:wanted])
        if not hasattr(answer, "__index__"):
            sys.exit(f"the agent returned {answer!r}, which is not a column's number")
        column = operator.index(answer)
        if str(column + 1) not in view["legal"]:
            sys.exit(f"the agent chose column {column}, counted from 0, which is full or off the board")
        return column + 1

    return play


def load(file: str) -> Json:
    """Runs the file as a module, so not its part under `if __name__ == "__main__"`, and gives its names."""
    name = os.path.splitext(os.path.basename(file))[0]
    module = types.ModuleType(name)
    module.__file__ = os.path.abspath(file)
    sys.modules.setdefault(name, module)
    # Last, so that one entrant's file name cannot hide a library from the others in its folder.
    sys.path.append(os.path.dirname(module.__file__))
    sys.argv = [file]
    with open(file, "rb") as source:
        exec(compile(source.read(), file, "exec"), vars(module))
    return vars(module)


def take_the_pipes() -> tuple[TextIO, TextIO]:
    """Keeps the protocol's pipes from the bot, its C extensions and its children: they print to the log."""
    pipes = os.fdopen(os.dup(0), encoding="utf-8"), os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr = os.fdopen(2, "w", buffering=1, encoding="utf-8", errors="backslashreplace")
    return pipes


def serve(kind: str, file: str) -> None:
    messages, replies = take_the_pipes()

    def say(value: object) -> None:
        print(json.dumps(value), file=replies, flush=True)

    say({"loading": True})
    names = load(file)
    player = kaggle_player(names) if kind == "kaggle" else python_player(names)
    say({"loading": False})
    start: Json = {}
    for message in map(json.loads, messages):
        if message["type"] == "start":
            start = message
        if message["type"] == "turn":
            say(str(player(start, message)).strip()[:LONGEST_ACTION])
        elif message["type"] in ("start", "end") and names.get("STAY_ALIVE"):
            say({"stay": True})


try:
    serve(*sys.argv[1:])
except Exception as error:
    # The frames of this script would only puzzle the bot's author.
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if frame.filename != "<string>"]
    sys.stderr.writelines(report.format())
    sys.exit(1)
