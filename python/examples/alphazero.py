"""AlphaZero learns Four-in-a-Row from nothing, with NumPy alone.

python python/examples/alphazero.py                              trains, and saves ./alphazero-four.npz
parlour arena four py:python/examples/alphazero.py medium        enters the saved network
"""

from __future__ import annotations

import functools
import sys
import time

import numpy as np
from numpy.typing import NDArray

import parlour
from parlour import data

GAME, MODEL = parlour.Game("four"), "alphazero-four.npz"
GAMES, SIMULATIONS, HIDDEN, MEMORY = 256, 64, 192, 200_000
STAY_ALIVE = True  # The arena then loads the network once, and not for each game.
Floats = NDArray[np.float32]
rng = np.random.default_rng(1)


def layers(weights: list[Floats], observations: NDArray[np.uint8]) -> list[Floats]:
    """The input, two hidden layers, and then a logit for each column beside the value."""
    found = [observations.reshape(len(observations), -1).astype(np.float32)]
    for matrix in weights:  # A matrix's last row holds its biases.
        sums = found[-1] @ matrix[:-1] + matrix[-1]
        found.append(sums if matrix is weights[-1] else np.maximum(sums, 0))
    return found


def evaluate(weights: list[Floats], observations: NDArray[np.uint8], _: object) -> tuple[Floats, Floats]:
    output = layers(weights, observations)[-1]
    return output[:, :-1], np.tanh(output[:, -1])


def gradients(weights: list[Floats], observations: NDArray[np.uint8], targets: Floats) -> list[Floats]:
    """Of the cross-entropy of the policy, and that of the value."""
    *inputs, output = layers(weights, observations)
    odds = np.exp(output[:, :-1] - output[:, :-1].max(axis=1, keepdims=True))
    error = np.column_stack([odds / odds.sum(axis=1, keepdims=True), np.tanh(output[:, -1])]) - targets
    found = []
    for matrix, layer in zip(weights[::-1], inputs[::-1]):
        found.append(np.vstack([layer.T @ error, error.sum(axis=0)]) / len(error))
        error = (error @ matrix[:-1].T) * (layer > 0)
    return found[::-1]


def train(seconds: float) -> None:
    sizes = [int(np.prod(GAME.observation_shape)), HIDDEN, HIDDEN, GAME.action_count + 1]
    weights = [rng.normal(0, n**-0.5, (n + 1, m)).astype(np.float32) for n, m in zip(sizes, sizes[1:])]
    network, squares = functools.partial(evaluate, weights), [np.full_like(w, 1e-4) for w in weights]
    seen, targets = np.zeros((MEMORY, sizes[0]), np.uint8), np.zeros((MEMORY, sizes[-1]), np.float32)
    batch, search = parlour.Batch(GAME, GAMES, seed=1), parlour.Search(GAME, SIMULATIONS, seed=1, noise=0.25)
    scorer = data.Scorer(data.Sample(GAME, int(2 * seconds), seed=1))
    step, stored, start, reports = batch.reset(), 0, time.process_time(), 0
    unfinished: list[list[int]] = [[] for _ in range(GAMES)]
    while (progress := (time.process_time() - start) / seconds) < 1:
        result, rows = search.run(batch, network), np.arange(stored, stored + GAMES) % MEMORY
        policy, stored = result.visits / SIMULATIONS, stored + GAMES
        seen[rows], targets[rows] = step.observations.reshape(GAMES, -1), np.c_[policy, result.values]
        # The first moves are drawn by their visits, and the rest are nearly always the most visited.
        heat = np.where(seen[rows].sum(axis=1, keepdims=True) < 10, 1.0, 0.25)
        step = batch.step((np.log(policy + 1e-30) + heat * rng.gumbel(size=policy.shape)).argmax(axis=1))
        for row, game, done, earned in zip(rows.tolist(), unfinished, step.done, step.earned):
            game.append(row)
            if done:  # A value's target is half the search's, and half the game's result.
                targets[game, -1] = (targets[game, -1] + earned * (-1.0) ** np.arange(len(game))[::-1]) / 2
                game.clear()
        for places, actions in GAME.symmetries * 4:
            picked = rng.integers(min(stored, MEMORY), size=256)
            wanted = targets[picked][:, [*actions, -1]]
            for matrix, square, slope in zip(
                weights, squares, gradients(weights, seen[picked][:, places], wanted)
            ):
                square += (slope**2 - square) / 100  # RMSProp
                matrix -= 1e-3 * (1.02 - progress) * (slope / np.sqrt(square + 1e-12) + 0.03 * matrix)
        if progress > reports / 10:
            reports += 1
            print(
                f"{progress * seconds:4.0f} s {stored:>10,} moves {scorer(network).perfect:6.1%} perfect",
                flush=True,
            )
    np.savez(MODEL, *weights)


@functools.cache
def trained() -> list[Floats]:
    return list(np.load(MODEL).values())


def choose(view: parlour.View) -> str:
    result = parlour.Search(GAME, 5000, seed=1).run([view], functools.partial(evaluate, trained()))
    return view.action_text(result.visits[0].argmax())


if __name__ == "__main__":
    train(seconds=float(sys.argv[1]) if sys.argv[1:] else 540)
