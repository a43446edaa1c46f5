"""Steps for each processor second, beside pgx, OpenSpiel and `parlour inspect`. It needs pgx and open_spiel.

Each pair replays the same random actions, so choosing them is not counted. The pairs take turns,
and the median round is printed.
"""

from __future__ import annotations

import functools
import os
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any

import jax
import numpy as np
import pgx
import pyspiel
from numpy.typing import NDArray
from pgx.experimental import auto_reset

import parlour

SIZE, STEPS, ROUNDS = 1024, 200, 5
Run = Callable[[], int]


def rate(run: Run) -> float:
    """Steps for each processor second of this process's threads and of its children."""

    def clock() -> float:
        return time.process_time() + os.times().children_user + os.times().children_system

    start, steps = clock(), 0
    while clock() - start < 0.3:
        steps += run()
    return steps / (clock() - start)


def compare(title: str, peer: str, ours: Run, theirs: Run) -> None:
    ours(), theirs()
    rounds = [(rate(ours), rate(theirs)) for _ in range(ROUNDS)]
    own, other = map(statistics.median, zip(*rounds))
    print(f"| {title} | {own:,.0f} | {peer} | {other:,.0f} | {own / other:.1f} |", flush=True)


def batch_script(game: parlour.Game, size: int) -> tuple[list[NDArray[np.int64]], parlour.Step]:
    """Random actions for a batch, and its last step."""
    batch, script = parlour.Batch(game, size, seed=1), []
    step = batch.reset()
    for _ in range(STEPS):
        script.append(batch.random_actions())
        step = batch.step(script[-1])
    return script, step


def batches(game: parlour.Game, script: list[NDArray[np.int64]]) -> int:
    batch = parlour.Batch(game, len(script[0]), seed=1)
    batch.reset()
    for actions in script:
        batch.step(actions)
    return batch.size * len(script)


def pgx_batches(script: list[NDArray[np.int64]], last: parlour.Step) -> Run:
    env, keys = pgx.make("connect_four"), jax.random.split(jax.random.PRNGKey(1), SIZE)
    start, step = jax.jit(jax.vmap(env.init))(keys), jax.jit(jax.vmap(auto_reset(env.step, env.init)))
    on_device = [jax.numpy.asarray(actions, np.int32) for actions in script]

    def run() -> int:
        state = start
        for actions in on_device:
            state = step(state, actions, keys)
        if not np.array_equal(np.moveaxis(state.observation, -1, 1), last.observations):
            sys.exit("pgx and Parlour disagree about these games")
        return SIZE * len(script)

    return run


def random_games(game: parlour.Game, count: int) -> list[list[str]]:
    rng, games = random.Random(1), []
    for seed in range(count):
        state = game.start()
        state.settle(seed)
        while state.to_move is not None:
            state.play(rng.choice(state.legal))
            state.settle(seed)
        games.append(state.history)
    return games


def single_states(game: parlour.Game, games: list[list[Any]], observe: bool) -> int:
    for actions in games:
        state = game.start()
        for action in actions:
            _ = state.to_move, state.legal, observe and state.observation()
            state.play(action)
    return sum(map(len, games))


def open_spiel_states(game: pyspiel.Game, games: list[list[Any]], observe: bool) -> int:
    for actions in games:
        state = game.new_initial_state()
        for action in actions:
            _ = state.is_terminal(), state.legal_actions(), observe and state.observation_tensor()
            state.apply_action(action)
    return sum(map(len, games))


def inspect(game: parlour.Game, games: list[list[str]]) -> Run:
    """A line for each decision, with the actions so far. They are sent at once, and no answer is parsed."""
    lines = []
    for actions in games:
        state = game.start()
        for action in actions:
            if state.to_move != "chance":
                lines.append(" ".join(state.history) + "\n")
            state.play(action)

    def run() -> int:
        command = [sys.executable, "-m", "parlour", "inspect", game.name]
        command += [f"-o{key}={value}" for key, value in game.options.items()]
        subprocess.run(command, input="".join(lines).encode(), stdout=subprocess.DEVNULL, check=True)
        return len(lines)

    return run


def against_inspect(title: str, game: parlour.Game, games: int) -> None:
    ours = functools.partial(batches, game, batch_script(game, SIZE)[0])
    compare(f"{title}, batch of {SIZE}", "inspect", ours, inspect(game, random_games(game, games)))


def main() -> None:
    print("| Steps | Parlour | Peer | Its steps | Ratio |\n|---|---|---|---|---|")
    four, partial = parlour.Game("four"), functools.partial
    script, last = batch_script(four, SIZE)
    compare(f"four, batch of {SIZE}", "pgx", partial(batches, four, script), pgx_batches(script, last))

    games, peer = random_games(four, 500), pyspiel.load_game("connect_four")
    numbers = [[int(column) - 1 for column in actions] for actions in games]
    for observe, title in [(True, "four, one state"), (False, "four, one state, no observation")]:
        ours, theirs = (
            partial(single_states, four, games, observe),
            partial(open_spiel_states, peer, numbers, observe),
        )
        compare(title, "OpenSpiel", ours, theirs)

    against_inspect("chickapig", parlour.Game("chickapig"), games=20)
    against_inspect("qwirkle", parlour.Game("qwirkle"), games=3)
    against_inspect("qwirkle with jam=ends", parlour.Game("qwirkle", jam="ends"), games=1000)


if __name__ == "__main__":
    main()
