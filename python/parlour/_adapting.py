"""What the adapters share."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from parlour._frames import frame
from parlour._native import Game, State

RENDER_MODES = ["ansi", "human", "rgb_array"]


def game_of(game: Game | str, options: dict[str, int | str]) -> Game:
    """A game as an adapter takes it: ready made, or as a name with options."""
    if not isinstance(game, Game):
        return Game(game, **options)
    if options:
        raise ValueError("a Game has its options already; give a name with options, or a Game alone")
    return game


def checked_render_mode(game: Game, mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise ValueError(f"render_mode must be {' or '.join(RENDER_MODES)}, not {mode!r}")
    if mode == "rgb_array" and game.start()._repr_svg_() is None:
        # On this error Stable-Baselines3 tries again with no mode.
        raise TypeError(f"{game.title} has no picture; use render_mode='ansi'")
    return mode


def rendered(state: State, mode: str | None) -> str | NDArray[np.uint8] | None:
    if mode == "rgb_array":
        return frame(state.view(state.to_move if state.to_move != "chance" else None)._repr_svg_() or "")
    if mode == "human":
        print(state, end="\n\n")
    return str(state) if mode == "ansi" else None


def missing_extra(extra: str) -> ImportError:
    return ImportError(f"parlour.{extra} needs the extra of that name: pip install './python[{extra}]'")
