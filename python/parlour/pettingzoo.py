"""The games as PettingZoo environments, in which agents take turns."""

from __future__ import annotations

import random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from parlour import _adapting
from parlour._native import Game

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    raise _adapting.missing_extra("pettingzoo") from error

Observation = dict[str, NDArray[Any]]


def env(game: Game | str, render_mode: str | None = None, **options: int | str) -> AECEnv:
    """An environment such as `env("qwirkle", players=3)`, which insists on `reset` before `step`."""
    return OrderEnforcingWrapper(Env(game, render_mode, **options))


class Env(AECEnv):
    """`player_0` has seat 1. An agent acts several times in a row when its turn has several actions.

    Chance is drawn from the seed of `reset`. An illegal action raises `parlour.Illegal` and changes nothing.
    `position` is the `parlour.State` being played.
    """

    def __init__(self, game: Game | str, render_mode: str | None = None, **options: int | str) -> None:
        self.game = _adapting.game_of(game, options)
        self.render_mode = _adapting.checked_render_mode(self.game, render_mode)
        self.metadata = {
            "name": f"parlour_{self.game.name}_v0",
            "render_modes": _adapting.RENDER_MODES,
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{index}" for index in range(self.game.seats)]
        self.action_spaces = {
            agent: spaces.Discrete(self.game.action_count) for agent in self.possible_agents
        }
        self.observation_spaces = {agent: self._observation_space() for agent in self.possible_agents}
        self.position = self.game.start()
        self._random = random.Random()

    def _observation_space(self) -> spaces.Dict:
        return spaces.Dict(
            observation=spaces.Box(0, self.game.observation_bounds, dtype=np.uint8),
            action_mask=spaces.Box(0, 1, (self.game.action_count,), np.int8),
        )

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._random.seed(int(seed))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self.position = self.game.start()
        self._chance_seed = self._random.getrandbits(64)
        self._go_on()

    def step(self, action: int | None) -> None:
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise TypeError(f"{self.agent_selection} is to move, so its action cannot be None")
        self.position.play_number(action)
        self._go_on()

    def _go_on(self) -> None:
        self.position.settle(self._chance_seed)
        if isinstance(seat := self.position.to_move, int):
            self.agent_selection = self.possible_agents[seat - 1]
        else:
            self.rewards = dict(zip(self.agents, self.position.rewards))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()
            # As in PettingZoo's own board games, the turn passes on after the last move too.
            self.agent_selection = self.agents[
                (self.agents.index(self.agent_selection) + 1) % len(self.agents)
            ]
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> Observation:
        seat = self.possible_agents.index(agent) + 1
        mask = self.position.mask() & (self.position.to_move == seat)
        return {"observation": self.position.observation(seat), "action_mask": mask.astype(np.int8)}

    def action_masks(self) -> NDArray[np.bool_]:
        """For each action, whether the selected agent may play it."""
        return self.position.mask()

    def render(self) -> str | NDArray[np.uint8] | None:
        return _adapting.rendered(self.position, self.render_mode)

    def close(self) -> None:
        """There is nothing to release."""
