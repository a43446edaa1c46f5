"""How often a Four-in-a-Row policy plays as the solver would."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from parlour._native import State, View, solve_columns


class Shares(NamedTuple):
    """Shares of a policy's moves, from 0 to 1."""

    perfect: float
    """Moves with the best score: they win soonest, or lose latest."""
    sound: float
    """Moves that keep the result: a win stays a win, and a draw a draw."""


class Scorer:
    """Solves every column of `positions` once, and then scores any number of policies on them."""

    def __init__(self, positions: Iterable[State | View]) -> None:
        solved = [(position.observation(), solve_columns(position)) for position in positions]
        if not solved:
            raise ValueError("there are no positions to score")
        self._observations = np.stack([observation for observation, _ in solved])
        self._scores = np.array([scores for _, scores in solved], float)

    def __call__(self, policy: Callable[[NDArray[np.uint8], NDArray[np.bool_]], Any]) -> Shares:
        """`policy(observations, masks)` gives an action's number for each row, or a row of logits or visits,
        of which the best legal one is played. It may also be the `evaluate` of a `Search`."""
        masks = ~np.isnan(self._scores)
        answer = policy(self._observations.copy(), masks.copy())
        moves = np.asarray(answer[0] if isinstance(answer, tuple) else answer)
        if moves.shape == masks.shape:
            moves = np.where(masks, moves, -np.inf).argmax(axis=1)
        if moves.shape != (len(masks),) or not np.isin(moves, range(masks.shape[1])).all():
            raise ValueError(f"a policy gives {len(masks)} action numbers, or logits in shape {masks.shape}")
        played, best = self._scores[np.arange(len(masks)), moves.astype(int)], np.nanmax(self._scores, axis=1)
        return Shares(float(np.mean(played == best)), float(np.mean(np.sign(played) == np.sign(best))))
