"""Simulations for each processor second, beside pgx with mctx. It needs both.

Both sides search the same positions with the same network: one hidden layer of 128 units. They take turns,
and the median round is printed. Run it on one core, as with `taskset -c 0`, so that no thread spins.
"""

from __future__ import annotations

import statistics
from typing import Any

import jax
import mctx
import numpy as np
import pgx
from numpy.typing import NDArray
from speed import ROUNDS, Run, compare, rate

import parlour

SIMULATIONS, HIDDEN, OPENING = 64, 128, 6


def network(game: parlour.Game, library: Any) -> Any:  # noqa: ANN401
    rng, inputs = np.random.default_rng(1), int(np.prod(game.observation_shape))
    shapes = [(inputs, HIDDEN), (HIDDEN, game.action_count), (HIDDEN, 1)]
    first, policy, value = (library.asarray(rng.normal(0, n**-0.5, (n, m)), np.float32) for n, m in shapes)

    def evaluate(observations: NDArray[np.uint8], _: object = None) -> tuple[Any, Any]:
        hidden = library.maximum(observations.reshape(len(observations), -1).astype(np.float32) @ first, 0)
        return hidden @ policy, library.tanh(hidden @ value)[:, 0]

    return evaluate


def opened(game: parlour.Game, trees: int) -> list[parlour.State]:
    batch = parlour.Batch(game, trees, seed=1)
    batch.reset()
    for _ in range(OPENING):
        batch.step(batch.random_actions())
    return [batch.state(row) for row in range(trees)]


def ours(states: list[parlour.State]) -> Run:
    game = states[0].game
    search, evaluate = parlour.Search(game, SIMULATIONS, seed=1, noise=0.25), network(game, np)
    return lambda: int(search.run(states, evaluate).visits.sum())


def theirs(states: list[parlour.State]) -> Run:
    env, key, evaluate = pgx.make("connect_four"), jax.random.PRNGKey(1), network(states[0].game, jax.numpy)
    roots = jax.vmap(env.init)(jax.random.split(key, len(states)))
    for columns in np.array([state.history for state in states], np.int32).T:
        roots = jax.vmap(env.step)(roots, columns - 1)

    def judged(state: Any) -> tuple[Any, Any]:  # noqa: ANN401
        logits, values = evaluate(jax.numpy.moveaxis(state.observation, -1, 1))
        return jax.numpy.where(state.legal_action_mask, logits, -1e9), values * ~state.terminated

    def step(_: object, __: object, actions: Any, before: Any) -> tuple[Any, Any]:  # noqa: ANN401
        state = jax.vmap(env.step)(before, actions)
        reward = state.rewards[jax.numpy.arange(len(actions)), before.current_player]
        logits, values = judged(state)
        discount = jax.numpy.where(state.terminated, 0.0, -1.0)
        return mctx.RecurrentFnOutput(
            reward=reward, discount=discount, prior_logits=logits, value=values
        ), state

    def visits(state: Any) -> Any:  # noqa: ANN401
        logits, values = judged(state)
        root = mctx.RootFnOutput(prior_logits=logits, value=values, embedding=state)
        found = mctx.muzero_policy(
            None, key, root, step, SIMULATIONS, invalid_actions=~state.legal_action_mask
        )
        return found.search_tree.summary().visit_counts.sum()

    compiled = jax.jit(visits)
    return lambda: int(compiled(roots))


def main() -> None:
    print("| Simulations | Parlour | Peer | Its simulations | Ratio |\n|---|---|---|---|---|")
    for trees in [1, 128, 1024]:
        states = opened(parlour.Game("four"), trees)
        compare(f"four, {trees} trees", "pgx with mctx", ours(states), theirs(states))
    for name in ["chickapig", "qwirkle"]:
        run = ours(opened(parlour.Game(name), 128))
        print(f"| {name}, 128 trees | {statistics.median(rate(run) for _ in range(ROUNDS)):,.0f} | | | |")


if __name__ == "__main__":
    main()
