"""A UGI engine for tests, with no options. It knows columns only as letters, and fills them from the left.

It crashes if commands come in an order that the specification rules out.
"""

import sys

moves: list[str] = []
heard: list[str] = []
for line in sys.stdin:
    command, *words = line.split()
    assert heard[-1:] not in (["ugi"], ["uginewgame"], ["position"]) or command == "isready", heard
    assert command != "position" or "uginewgame" in heard, heard
    heard.append(command)
    if command == "ugi":
        print("id name Letters\r\n\r\n UGIOK \r", flush=True)
    elif command == "isready":
        print("readyok", flush=True)
    elif command == "position":
        moves = words[2:]
        assert all(move in "abcdefg" for move in moves), moves
    elif command == "go":
        column = next(column for column in "abcdefg" if moves.count(column) < 6)
        print("info depth 1 nodes 1\n" * 2000 + f"bestmove {column}", flush=True)
