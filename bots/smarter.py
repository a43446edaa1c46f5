"""A Parlour bot that reads its view: a few rules of thumb for each game, and no search.

Each `rate_` function gives a legal action a number, and the bot plays the highest.
"""

import json
import random
import sys
from typing import Any

View = dict[str, Any]
Cell = tuple[int, int]


def run_length(filled: set[Cell], cell: Cell, step: Cell) -> int:
    """Count `cell` and the filled cells in an unbroken line with it."""
    length = 1
    for dx, dy in (step, (-step[0], -step[1])):
        x, y = cell[0] + dx, cell[1] + dy
        while (x, y) in filled:
            length, x, y = length + 1, x + dx, y + dy
    return length


def rate_four(view: View, action: str) -> float:
    """Win, or else block; never open a win to the opponent; prefer long lines and the centre."""
    board: list[list[int]] = view["board"]  # Rows from the top; 0 is an empty slot.
    me, opponent, connect = view["seat"], 3 - view["seat"], view["connect"]
    column = int(action) - 1
    row = max(y for y, slots in enumerate(board) if slots[column] == 0)

    def longest_line(seat: int, cell: Cell) -> int:
        tokens = {(x, y) for y, slots in enumerate(board) for x, who in enumerate(slots) if who == seat}
        return max(run_length(tokens, cell, step) for step in [(1, 0), (0, 1), (1, 1), (1, -1)])

    mine, theirs = longest_line(me, (column, row)), longest_line(opponent, (column, row))
    if mine >= connect:
        return 1000
    if theirs >= connect:
        return 500
    if row > 0 and longest_line(opponent, (column, row - 1)) >= connect:
        return -500
    return mine + theirs - abs(column - (len(board[0]) - 1) / 2)


def rate_chickapig(view: View, action: str) -> float:
    """Score, or else slide a chickapig to a square from which the goal is straight ahead."""
    mine = view["pieces"][view["seat"] - 1]
    start, _, end = action.partition("-")
    if start not in mine["chickapigs"]:
        return 0

    def promise(square: str) -> float:
        if square in mine["goals"]:
            return 100
        return 10 if any(square[0] == goal[0] for goal in mine["goals"]) else 0

    return promise(end) - promise(start)


def rate_qwirkle(view: View, action: str) -> float:
    """Lay the tile that makes the longest lines, and stop or swap only when none fits."""
    if "@" not in action:
        return action.count("+") / 10  # Of the swaps, the largest.
    q, r = map(int, action.partition("@")[2].split(","))
    tiles = {(placed["cell"][0], placed["cell"][1]) for placed in view["board"]}
    steps = [(1, 0), (0, 1), (1, -1)] if view["rules"] == "hex" else [(1, 0), (0, 1)]
    lines = [run_length(tiles, (q, r), step) for step in steps]
    # A line of six scores double, so a line of five is a gift to the next player.
    worth = {1: 0, 5: 3, 6: 12}
    return 2 + sum(worth.get(length, length) for length in lines)


RATERS = {"four": rate_four, "chickapig": rate_chickapig, "qwirkle": rate_qwirkle}


def choose(game: str, view: View) -> str:
    """Pick the best-rated action, at random among equals."""
    legal: list[str] = view["legal"]
    return max(legal, key=lambda action: (RATERS[game](view, action), random.random()))


def main() -> None:
    """Answer each turn message with one line."""
    game = ""
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "start":
            game = message["game"]
        elif message["type"] == "turn":
            print(choose(game, message["view"]), flush=True)


if __name__ == "__main__":
    main()
