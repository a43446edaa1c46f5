"""How long each feature makes one wait through each interface, on a small and a large input.

The inputs are games played from `--seed`, so another seed gives inputs that nothing was tuned to.
It needs chromium-headless-shell, playwright and pyte, and a Unix for the pseudo-terminal.
"""

from __future__ import annotations

import argparse
import contextlib
import json
import os
import pty
import re
import select
import shutil
import statistics
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from operator import itemgetter
from pathlib import Path
from typing import Any, Optional

import pyte
from playwright.sync_api import Page, sync_playwright

import parlour

INTERFACES = ["command", "terminal", "server", "site", "python"]
# For each size: how many games are stored, and each game's options and the level that plays it.
SIZES: list[tuple[int, dict[str, tuple[dict[str, Any], str]]]] = [
    (10, {"four": ({}, "medium"), "chickapig": ({}, "medium"), "qwirkle": ({}, "medium")}),
    (
        2000,
        {
            "four": ({"width": 16, "height": 16, "connect": 6}, "medium"),
            "chickapig": ({}, "random"),
            "qwirkle": ({"rules": "classic", "players": 4}, "medium"),
        },
    ),
]
MOST_ACTIONS = 1500
PATIENCE = 60

# One wait, in seconds. In a browser, it is given the page of the server or of the site.
Wait = Callable[[], float]
Row = tuple[str, Optional[Wait], Optional[Wait], Optional[Callable[[Page], float]], Optional[Wait]]

IN_THE_PAGE = """async ([method, path, body, until, message]) => {
  const load = (file) => import(new URL(file, document.querySelector('script').src));
  const [{ request }, { key, openSocket }] = await Promise.all([load('api.js'), load('transport.js')]);
  let start = performance.now();
  const text = await (await request(path, { method, body: body ?? undefined })).text();
  if (until) {
    const [hello, socket] = [{ type: 'hello', key: await key() }, openSocket(JSON.parse(text).id)];
    socket.onopen = () => socket.send(JSON.stringify(hello));
    await new Promise((resolve, reject) => {
      setTimeout(() => reject(new Error(`${until} did not come`)), 60_000);
      socket.onmessage = ({ data }) => {
        if (JSON.parse(data).error) reject(new Error(data));
        if (new RegExp(until).test(data)) resolve();
        if (!message) return;
        start = performance.now();
        socket.send(JSON.stringify({ ...message, seq: JSON.parse(data).seq }));
        message = null;
      };
    }).finally(() => socket.close());
  }
  return [(performance.now() - start) / 1000, text.slice(-500)];
}"""


def timed(work: Callable[..., object], *arguments: object) -> Wait:
    return each(lambda _: work(*arguments), lambda: [None])


def each(work: Callable[[Any], object], make_inputs: Callable[[], list[Any]]) -> Wait:
    """The mean over inputs that are made afresh, so that nothing is remembered of them."""

    def wait() -> float:
        inputs, start = make_inputs(), time.perf_counter()
        for given in inputs:
            work(given)
        return (time.perf_counter() - start) / len(inputs)

    return wait


def mean(waits: Iterable[Callable[..., float]]) -> Callable[..., float]:
    every = list(waits)
    return lambda *page: statistics.mean(wait(*page) for wait in every)


def ask(page: Page, route: str, body: object = None, until: str = "", message: object = None) -> Any:  # noqa: ANN401
    """The time and the end of the answer. With `until`, the time is to such a message from the new table."""
    text = body if body is None or isinstance(body, str) else json.dumps(body)
    seconds, answer = page.evaluate(IN_THE_PAGE, [*route.split(), text, until, message])
    if '"code":' in answer:
        sys.exit(f"{route}: {answer}")
    return seconds, answer


def route(*question: Any) -> Callable[[Page], float]:  # noqa: ANN401
    return lambda page: float(ask(page, *question)[0])


def click(lines: list[str], label: str) -> str:
    row = next(row for row, line in enumerate(lines) if label in line)
    return "".join(f"\x1b[<0;{lines[row].index(label) + 1};{row + 1}{end}" for end in "Mm")


class Home:
    """The program, with a data folder of its own."""

    def __init__(self, program: Path, folder: Path) -> None:
        self.program, self.folder = program, folder
        self.environment = {**os.environ, "PARLOUR_HOME": str(folder), "PARLOUR_LOG": "warn", "TERM": "xterm"}

    def file(self, name: str, record: object) -> Path:
        (self.folder / name).write_text(json.dumps(record))
        return self.folder / name

    def start(self, *arguments: object, **streams: Any) -> subprocess.Popen[bytes]:  # noqa: ANN401
        return subprocess.Popen([self.program, *map(str, arguments)], env=self.environment, **streams)

    def command(self, *arguments: object, lines: str = "") -> Wait:
        def run() -> None:
            process = self.start(*arguments, stdin=-1, stdout=subprocess.DEVNULL, stderr=-1)
            complaint = process.communicate(lines.encode())[1]
            if process.returncode:
                sys.exit(f"parlour {arguments[0]}: {complaint.decode()}")

        return timed(run)

    def terminal(self, arguments: Iterable[object], *script: str) -> Wait:
        """The script is a text to wait for, and then pairs: a key or a label to click, and a text."""

        def wait() -> float:
            (ours, theirs), screen = pty.openpty(), pyte.Screen(80, 24)
            termios.tcsetwinsize(theirs, (24, 80))
            stream, start = pyte.ByteStream(screen), time.perf_counter()
            process = self.start(*arguments, stdin=theirs, stdout=theirs, start_new_session=True)
            try:
                for keys, text in zip(["", *script[1::2]], script[::2]):
                    start = time.perf_counter() if keys else start
                    os.write(ours, (click(screen.display, keys) if len(keys) > 2 else keys).encode())
                    while True:
                        if not select.select([ours], [], [], PATIENCE)[0]:
                            sys.exit("\n".join([f"'{text}' did not come:", *screen.display]))
                        shown = time.perf_counter()
                        stream.feed(os.read(ours, 1 << 16))
                        if text in "".join(screen.display):
                            break
                return shown - start
            finally:
                process.kill()
                process.wait()
                os.close(ours)
                os.close(theirs)

        return wait


def played(game: parlour.Game, level: str, seed: int) -> parlour.State:
    state, player = game.start(), parlour.Opponent(level, seed)
    state.settle(seed)
    while state.to_move is not None and len(state.history) < MOST_ACTIONS:
        state.play(player.choose(state.view(state.to_move)))
        state.settle(seed)
    return state


def first_seats_turns(whole: parlour.State) -> list[parlour.State]:
    """The states in which the first seat begins a turn."""
    state, last, starts = whole.game.start(), None, []
    for action in whole.history:
        if state.to_move == 1 and last != 1:
            starts.append(state.copy())
        last = last if state.to_move == "chance" else state.to_move
        state.play(action)
    return starts


def rows_of_a_game(home: Home, whole: parlour.State) -> Iterator[Row]:
    game, states = whole.game, first_seats_turns(whole)
    state, command, terminal = states[len(states) // 3], home.command, home.terminal
    position = {"game": game.name, "options": game.options, "moves": " ".join(state.history)}
    flags = [f"-o{key}={value}" for key, value in game.options.items()]
    finished = home.file(f"{game.name}.json", json.loads(whole.record()))
    others = game.seats - 1

    def seated(first: str, rest: str, start: parlour.State) -> tuple[list[object], object]:
        """The arguments of `play`, and the body of a new table."""
        names, moves = [first, *[rest] * others], " ".join(start.history)
        seats = [{"kind": "here"} if n == "human" else {"kind": "computer", "opponent": n} for n in names]
        table = {**position, "from": moves, "seats": seats, "pace_ms": 0, "seed": 1}
        del table["moves"]
        return ["play", game.name, *names, *flags, "--from", moves, "--seed=1"], table

    def table_route(template: str, making: str, body: object) -> Callable[[Page], float]:
        return lambda page: route(template.format(**json.loads(ask(page, making, body)[1])))(page)

    def whole_turn(level: str, start: parlour.State) -> None:
        player, now = parlour.Opponent(level, 1), start.copy()
        while now.to_move == 1:
            now.play(player.choose(now.view(1)))

    def views() -> list[parlour.View]:
        return [state.view(1) for state in states]

    title, study = game.title, [game.name, *flags, position["moves"]]
    play, table = seated("human", "easy", state)
    yield (
        f"{title}: open a game",
        command("replay", finished),
        terminal(["replay", finished], "By turns"),
        route("POST import", whole.record(), '"type":"state"'),
        timed(parlour.load, finished),
    )
    if game.name == "four":
        move = {"type": "act", "id": "1", "action": state.legal[0]}
        yield (
            f"{title}: a move",
            command(*play, lines=state.legal[0]),
            terminal(play, "Hint", state.legal[0], ""),
            route("POST tables", table, '"type":"ack"', move),
            each(lambda copy: copy.play(copy.legal[0]), lambda: [state.copy() for state in states]),
        )
    # A level stops early where the choice is plain, so one position says little.
    starts = [states[len(states) * fifth // 5] for fifth in range(5)]
    for level in ["hard", "perfect" if "perfect" in game.levels else "expert"]:
        tables = [seated(level, "human", start) for start in starts]
        yield (
            f"{title}: a turn of `{level}`",
            mean(command(*arguments) for arguments, _ in tables),
            None,
            mean(route("POST tables", body, '"to_move":(?!1)') for _, body in tables),
            mean(timed(whole_turn, level, start) for start in starts),
        )
    yield (
        f"{title}: a hint",
        command("hint", *study),
        terminal(play, "Hint", "h", "Hint:"),
        table_route("POST tables/{id}/hint", "POST tables", table),
        timed(parlour.hint, state.view(1)),
    )
    yield (
        f"{title}: an analysis",
        command("analyse", *study),
        terminal(["analyse", "--board", *study], "Next best"),
        route("POST candidates", {**position, "depth": "glance"}),
        timed(state.view(1).analyse),
    )
    yield (
        f"{title}: a review",
        command("review", finished),
        terminal(["review", finished], "Show turn"),
        table_route("GET tables/{id}/review", "POST import", whole.record()),
        timed(parlour.review, whole),
    )
    simulation = route("POST simulate", {"game": game.name, "options": game.options, "games": 1000})
    yield f"{title}: 1,000 random games", command("simulate", game.name, *flags), None, simulation, None
    yield f"{title}: `choose` of `easy`", None, None, None, each(parlour.Opponent("easy", 1).choose, views)
    for field in ["scores", "board"]:
        yield f"{title}: a view's `{field}`", None, None, None, each(itemgetter(field), views)


def rows_of_the_solver(home: Home, tokens: int, seed: int) -> Iterator[Row]:
    games = [played(parlour.Game("four"), "medium", seed + number).history for number in range(40)]
    moves = next("".join(game[:tokens]) for game in games if len(game) > tokens + 8)
    columns = route("POST analysis", {"game": "four", "moves": moves})
    python = [sys.executable, "-c", SOLVE.format(moves)]
    solve = home.command("solve", "--all", moves)
    yield "Solve every column", solve, None, columns, lambda: float(subprocess.check_output(python))
    # The book has the early positions, and the late ones have few moves left.
    texts = ["".join(game[:-1][:tokens] if tokens < 10 else game[:-2]) for game in games]
    states = [parlour.Game("four").start(text) for text in texts]
    yield "`solve` an easy state", None, None, None, each(parlour.solve, lambda: states)
    yield "`solve` an easy text", None, None, None, each(parlour.solve, lambda: texts)


def rows_of_the_store(home: Home, games: int, seed: int) -> Iterator[Row]:
    def stored(number: int) -> object:
        record = json.loads(played(parlour.Game("four"), "easy", seed + number).record())
        record["players"] = [{"name": "Player"}, {"name": "Easy", "opponent": "easy"}]
        terms = {"helped": False, "counts": True, "called_off": False, "left_ms": []}
        terms["settings"] = {"takebacks": True, "hints": True, "clock": None, "pace_ms": 0}
        return {"started_ms": number, "updated_ms": number, "terms": terms, "record": record}

    def front_page(page: Page) -> float:
        return timed(lambda: (page.reload(), page.get_by_text("Chickapig").first.wait_for()))()

    def screen(item: str, text: str) -> Wait:
        return home.terminal([], "Quit", item, text)

    command, everything = home.command, {"everything": 2, "games": list(map(stored, range(games)))}
    backup = command("backup", home.folder / "backup.db")
    yield "Import everything", None, None, route("POST everything", everything), None
    yield "Export everything, or back up", backup, None, route("GET everything"), None
    importing = timed(subprocess.check_call, [sys.executable, "-c", "import parlour"])
    yield "Start", command("--version"), home.terminal([], "Quit"), front_page, importing
    yield "Past games", command("games"), screen("Past games", "Delete"), route("GET tables"), None
    yield "Your record", command("record"), screen("Your record", "Against"), route("GET record"), None
    yield "Puzzles", command("puzzle"), screen("Puzzles", "Today's puzzle"), route("GET puzzles"), None


# The solver keeps its table, so it needs a process of its own.
SOLVE = "import parlour, timeit; print(timeit.timeit(lambda: parlour.solve_columns('{}'), number=1))"
# These would find their work done the second time.
ONCE = ("Import", "Export")


def median(name: str, wait: Wait) -> str:
    """Of up to five tries, within about a second."""
    times = [wait()]
    while len(times) < 5 and sum(times) + times[-1] < 1 and not name.startswith(ONCE):
        times.append(wait())
    seconds = statistics.median(times)
    scale, unit = (1, "s") if seconds >= 0.1 else (1e3, "ms") if seconds >= 1e-4 else (1e6, "µs")
    return f"{float(f'{seconds * scale:.2g}'):g} {unit}"


@contextlib.contextmanager
def running(process: subprocess.Popen[bytes]) -> Iterator[str]:
    """The first line that a server prints."""
    with process:
        try:
            yield process.stdout.readline().decode() if process.stdout else ""
        finally:
            process.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("site", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rows", default="", help="a regular expression; Import fills the stores")
    parser.add_argument("--interfaces", nargs="+", choices=INTERFACES, default=INTERFACES)
    args = parser.parse_args()
    with contextlib.ExitStack() as stack:
        browser = stack.enter_context(sync_playwright()).chromium.launch(
            executable_path=shutil.which("chromium-headless-shell")
        )
        host = [sys.executable, "-um", "http.server", "0", "-b", "127.0.0.1", "-d", args.site]
        port = stack.enter_context(
            running(subprocess.Popen(host, stdout=-1, stderr=subprocess.DEVNULL))
        ).split()[5]
        sizes = []
        for (stored, games), tokens in zip(SIZES, [8, 12]):
            # The system's folder for temporary files may be in memory, where a commit costs nothing.
            folder = stack.enter_context(tempfile.TemporaryDirectory(dir=args.program.parent))
            home, pages = Home(args.program, Path(folder)), [browser.new_page(), browser.new_page()]
            server = stack.enter_context(running(home.start("serve", "--port=0", "--json", stdout=-1)))
            for page, url in zip(pages, [json.loads(server)["owner_url"], f"http://127.0.0.1:{port}"]):
                page.goto(url, wait_until="networkidle")
            rows = [*rows_of_the_store(home, stored, args.seed), *rows_of_the_solver(home, tokens, args.seed)]
            for name, (options, level) in games.items():
                rows += rows_of_a_game(home, played(parlour.Game(name, **options), level, args.seed))
            sizes.append(
                [(name, [a, b, *(c and partial(c, page) for page in pages), d]) for name, a, b, c, d in rows]
            )

        print("| |", " | ".join(map(str.title, INTERFACES)), "|\n" + "|---" * 6 + "|")
        for (name, small), (_, large) in zip(*sizes):
            if re.search(args.rows, name):
                cells = [
                    " / ".join(median(name, wait) for wait in waits if wait and interface in args.interfaces)
                    for interface, *waits in zip(INTERFACES, small, large)
                ]
                print("|", " | ".join([name, *cells]), "|", flush=True)


if __name__ == "__main__":
    main()
