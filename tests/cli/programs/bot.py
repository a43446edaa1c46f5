"""A bot for tests. It plays the first legal action, in the manner that its first argument names."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

manner = sys.argv[1]
FOR_EVER = 600


def write(text: str, encoding: str = "utf-8") -> None:
    sys.stdout.buffer.write(text.encode(encoding))
    if manner != "unflushed":
        sys.stdout.buffer.flush()


def note(file: str, line: str) -> None:
    with Path(file).open("a", encoding="utf-8") as notes:
        notes.write(line + "\n")


def answer(action: str, turn: int) -> None:
    if manner == "crash":
        raise ValueError("no idea")
    if manner == "quit":
        sys.exit()
    if manner == "stuck" or (manner == "hang" and turn > 1):
        time.sleep(FOR_EVER)
    while manner in ("flood", "blank-flood"):
        write(f"{action}\n" * 5000 if manner == "flood" else "\n" * 5000)
    if manner == "spy":
        time.sleep(0.002)  # So that its clock shows a charge.
    if manner == "noisy":
        print("thinking hard " * 10_000, f"\nturn {turn}", file=sys.stderr)
    if manner == "twice" or (manner == "stray" and turn == 1):
        write(action + "\n")
    if manner == "untidy":
        mark = "\ufeff" if turn == 1 else ""
        write(f"{mark}\r\n \t{action.upper()}  \r\n\r\n", sys.argv[2])
    elif manner == "binary":
        write("é\n", "latin-1")
    else:
        write({"illegal": "\x1b[2Jnonsense\n", "unended": action}.get(manner, action + "\n"))


if manner == "stillborn":
    raise ValueError("no model")
if "with-child" in sys.argv:
    child = subprocess.Popen([sys.executable, "-c", f"import time; time.sleep({FOR_EVER})"])
    note("pids", f"{os.getpid()} {child.pid}")

turns = 0
for line in sys.stdin:
    message = json.loads(line)
    if manner == "spy":
        note(sys.argv[2], line.rstrip("\n"))
    if message["type"] == "start" and manner == "stay":
        print("a new game", file=sys.stderr, flush=True)
    if message["type"] == "end" and "sore" in sys.argv:
        sys.exit("no more")
    if message["type"] == "end" and manner == "farewell":
        write("good game\n")
    if message["type"] != "turn" and manner == "stay":
        write('{"stay": true}\n')
    if message["type"] == "turn" and manner == "silent":
        note("asked", "")
    elif message["type"] == "turn":
        turns += 1
        answer(message["view"]["legal"][0], turns)
note("input-ended", manner)
