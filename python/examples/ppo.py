"""Masked PPO learns Four-in-a-Row against `easy`. It needs sb3-contrib.

python python/examples/ppo.py                                    trains, and saves ./ppo-four.zip
parlour arena four py:python/examples/ppo.py easy --opening 0    enters the saved model
"""

from __future__ import annotations

import functools
import time
from typing import Any

import gymnasium
import numpy as np
import torch
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecEnv

import parlour

GAME = parlour.Game("four")
MODEL = "ppo-four.zip"
TARGET, MOST_SECONDS = 0.8, 600
STAY_ALIVE = True  # The arena then loads the model once, and not for each game.

torch.set_num_threads(1)


class Games(VecEnv):
    """A `parlour.Batch` as Stable-Baselines3 wants it."""

    def __init__(self, size: int, seed: int) -> None:
        self.batch = parlour.Batch(GAME, size, seed, opponent="easy")
        observations = gymnasium.spaces.Box(0, GAME.observation_bounds, dtype=np.uint8)
        super().__init__(size, observations, gymnasium.spaces.Discrete(GAME.action_count))

    def reset(self) -> NDArray[np.uint8]:
        self.last = self.batch.reset()
        return self.last.observations

    def step_async(self, actions: NDArray[np.int64]) -> None:
        self.last = self.batch.step(actions)

    def step_wait(self) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any], list[dict[str, Any]]]:
        return self.last.observations, self.last.earned, self.last.done, [{} for _ in self.last.done]

    def env_method(self, *_: object, **__: object) -> list[NDArray[np.bool_]]:
        """The only one that is asked for is `action_masks`."""
        return list(self.last.masks)

    def get_attr(self, *_: object, **__: object) -> list[None]:
        return [None] * self.num_envs

    close = set_attr = env_is_wrapped = get_attr


def score(model: MaskablePPO, games: int, seed: int) -> float:
    """The model's share of the points in new games."""
    batch = parlour.Batch(GAME, games, seed, opponent="easy")
    step, results = batch.reset(), np.full(games, np.nan)
    while np.isnan(results).any():
        step = batch.step(model.predict(step.observations, action_masks=step.masks, deterministic=True)[0])
        results = np.where(np.isnan(results) & step.done, step.earned, results)
    return float(results.mean() + 1) / 2


def train() -> None:
    settings = {"n_steps": 32, "batch_size": 512, "n_epochs": 3, "learning_rate": 1e-3, "ent_coef": 0.01}
    network = {"net_arch": [128, 128], "activation_fn": torch.nn.ReLU}
    model = MaskablePPO(
        "MlpPolicy", Games(256, seed=1), policy_kwargs=network, seed=1, device="cpu", **settings
    )
    share = 0.0
    while share < TARGET and time.process_time() < MOST_SECONDS:
        model.learn(100_000, reset_num_timesteps=False)
        share = score(model, 1000, seed=model.num_timesteps)
        print(f"{time.process_time():4.0f} s  {model.num_timesteps:>9,} steps  {share:.1%}", flush=True)
    model.save(MODEL)


@functools.cache
def trained() -> MaskablePPO:
    return MaskablePPO.load(MODEL, device="cpu")


def choose(view: parlour.View) -> str:
    number, _ = trained().predict(view.observation(), action_masks=view.mask(), deterministic=True)
    return view.action_text(int(number))


if __name__ == "__main__":
    train()
else:
    trained()  # Before the clock of the first turn starts.
