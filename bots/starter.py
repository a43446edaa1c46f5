"""A Parlour bot for any game. Copy it, and make `choose` cleverer."""

import json
import random
import sys
from typing import Any


def choose(view: dict[str, Any]) -> str:
    """Pick one of the legal actions. The view also has the board, the scores and the history."""
    legal: list[str] = view["legal"]
    return random.choice(legal)


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "turn":
        # Only actions go to standard output. To debug, use print(..., file=sys.stderr).
        print(choose(message["view"]), flush=True)
