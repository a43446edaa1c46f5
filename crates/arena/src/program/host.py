"""Speaks the bot protocol for `py:FILE` and `kaggle:FILE`. It needs nothing but Python."""

import importlib
import json
import os
import sys
import traceback
import types
from typing import Any, Callable, TextIO

Json = dict[str, Any]
# Takes the messages `start` and `turn`, and gives an action.
Player = Callable[[Json, Json], object]

LONGEST_REPLY = 300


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


class Struct(Json):
    """As on Kaggle: setting an attribute sets the key too, but not the other way round."""

    def __init__(self, **fields: object) -> None:
        super().__init__(fields)
        vars(self).update(fields)

    def __setattr__(self, name: str, value: object) -> None:
        vars(self)[name] = self[name] = value


def python_player(names: Json) -> Player:
    choose = names.get("choose")
    if not callable(choose):
        sys.exit("the file has no function choose(view)")

    def play(start: Json, turn: Json) -> object:
        answer = choose(View(start, turn))
        # A whole turn is a list of actions, or what `state.turns()` gives.
        actions = getattr(answer, "actions", answer)
        return " ".join(map(str, actions)) or answer if isinstance(actions, (list, tuple)) else answer

    return play


def kaggle_player(file: str, names: Json) -> Player:
    """As on Kaggle, the agent is the file's last function, and it may leave out the configuration."""
    functions = [value for value in names.values() if callable(value)]
    if not functions:
        sys.exit("the file has no function agent(observation, configuration)")
    agent = functions[-1]
    wanted = agent.__code__.co_argcount if hasattr(agent, "__code__") else 2

    def ask(turn: Json, board: list[int]) -> object:
        view, seconds = turn["view"], turn["time_ms"] / 1000
        seconds = int(seconds) if seconds.is_integer() else seconds
        overage, step = turn.get("overage_ms", 0) / 1000, len(board) - board.count(0)
        observation = Struct(remainingOverageTime=overage, step=step, board=board, mark=turn["seat"])
        sizes = {"columns": view["width"], "rows": view["height"], "inarow": view["connect"]}
        times = {"actTimeout": seconds, "timeout": seconds, "agentTimeout": 60, "runTimeout": 1200}
        configuration = Struct(**sizes, **times, episodeSteps=1000)
        configuration["__raw_path__"] = file
        return agent(*(observation, configuration)[:wanted])

    def play(start: Json, turn: Json) -> int:
        view = turn["view"]
        board = [slot for row in view["board"] for slot in row]
        if not start.get("has_begun") and len(board) - board.count(0) >= 2:
            # Agents set themselves up on their first step, which an opening has played for this one.
            first = [0] * len(board)
            if turn["seat"] == 2:
                first[board.index(1, len(board) - view["width"])] = 1
            ask(turn, first)
        start["has_begun"] = True
        column = ask(turn, board)
        if not isinstance(column, int) or isinstance(column, bool):
            advice = "; return int(column)" if hasattr(column, "__int__") else ""
            kind = f"{type(column).__module__}.{type(column).__name__}".removeprefix("builtins.")
            sys.exit(f"the agent returned {column!r}, a {kind}, which Kaggle calls invalid{advice}")
        if str(column + 1) not in view["legal"]:
            sys.exit(f"the agent chose column {column}, counted from 0, which is full or off the board")
        return column + 1

    return play


def run(file: str, names: Json) -> Json:
    sys.argv = [file]
    with open(file, "rb") as source:
        exec(compile(source.read(), file, "exec"), names)
    return names


def load_as_kaggle_does(file: str) -> Json:
    """The file has no `__file__` there, and finds its neighbours only while it loads."""
    sys.path.append(os.path.dirname(os.path.abspath(file)))
    names = run(file, {})
    sys.path.pop()
    return names


def load(file: str) -> Json:
    """Runs the file as a module, so not its part under `if __name__ == "__main__"`, and gives its names."""
    name = os.path.splitext(os.path.basename(file))[0]
    module = types.ModuleType(name)
    module.__file__ = os.path.abspath(file)
    sys.modules.setdefault(name, module)
    # Last, so that one entrant's file name cannot hide a library from the others in its folder.
    sys.path.append(os.path.dirname(module.__file__))
    return run(file, vars(module))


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

    def prepare(off_the_clock: bool) -> tuple[Player, bool]:
        say({"loading": off_the_clock})
        names = load_as_kaggle_does(file) if kind == "kaggle" else load(file)
        say({"loading": False})
        player = kaggle_player(file, names) if kind == "kaggle" else python_player(names)
        return player, bool(names.get("STAY_ALIVE"))

    # Kaggle loads an agent in its first turn, and takes that from its overage.
    player, stays = (None, False) if kind == "kaggle" else prepare(off_the_clock=True)
    start: Json = {}
    for message in map(json.loads, messages):
        if message["type"] == "start":
            start = message
        if message["type"] == "turn":
            if not player:
                player, stays = prepare(off_the_clock="overage_ms" not in message)
                if stays:
                    say({"stay": True})
            say(str(player(start, message)).strip()[:LONGEST_REPLY])
        elif message["type"] in ("start", "end") and stays:
            say({"stay": True})


try:
    serve(*sys.argv[1:])
except Exception as error:
    # The frames of this script would only puzzle the bot's author.
    report = traceback.TracebackException.from_exception(error)
    report.stack[:] = [frame for frame in report.stack if frame.filename != "<string>"]
    sys.stderr.writelines(report.format())
    sys.exit(1)
