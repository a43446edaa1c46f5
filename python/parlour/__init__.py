"""Write and train bots for Chickapig, hex Qwirkle and Four-in-a-Row.

>>> import parlour
>>> state = parlour.Game("four").start("445566")
>>> state.play(parlour.Opponent("hard", seed=1).choose(state.view(1)))
>>> state.winners
[1]

`parlour.data` labels positions. `parlour.pettingzoo`, `parlour.gymnasium` and `parlour.openspiel` are
adapters, which each need the extra of that name.
"""

from __future__ import annotations

import importlib
from collections.abc import Mapping
from typing import TYPE_CHECKING

from parlour._native import (
    VERSION,
    Batch,
    Game,
    Illegal,
    Opponent,
    Search,
    SearchResult,
    State,
    Step,
    Turn,
    View,
    games,
    hint,
    load,
    review,
    solve,
    solve_columns,
)

__version__ = VERSION
__all__ = [
    "Batch",
    "Game",
    "Illegal",
    "Opponent",
    "Search",
    "SearchResult",
    "State",
    "Step",
    "Turn",
    "View",
    "games",
    "hint",
    "load",
    "review",
    "solve",
    "solve_columns",
]

Mapping.register(View)

if TYPE_CHECKING:
    from parlour import data as data
    from parlour import gymnasium as gymnasium
    from parlour import openspiel as openspiel
    from parlour import pettingzoo as pettingzoo
else:

    def __getattr__(name: str) -> object:
        """Imports a submodule when it is first used, so that a bot starts quickly and needs no extras."""
        if name in ("data", "gymnasium", "openspiel", "pettingzoo"):
            return importlib.import_module(f"parlour.{name}")
        raise AttributeError(f"module 'parlour' has no attribute {name!r}")
