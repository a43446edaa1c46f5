"""What the adapters share."""

from __future__ import annotations

from parlour._native import Game, State

RENDER_MODES = ["ansi", "human"]


def game_of(game: Game | str, options: dict[str, int | str]) -> Game:
    """A game as an adapter takes it: ready made, or as a name with options."""
    if not isinstance(game, Game):
        return Game(game, **options)
    if options:
        raise ValueError("a Game has its options already; give a name with options, or a Game alone")
    return game


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise ValueError(f"render_mode must be {' or '.join(RENDER_MODES)}, not {mode!r}")
    return mode


def rendered(state: State, mode: str | None) -> str | None:
    if mode == "human":
        print(state, end="\n\n")
    return str(state) if mode == "ansi" else None


def missing_extra(extra: str) -> ImportError:
    return ImportError(f"parlour.{extra} needs the extra of that name: pip install './python[{extra}]'")
