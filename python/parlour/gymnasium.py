"""One seat against a built-in level, as a Gymnasium environment.

Importing this registers `parlour/four-v0` and the like, for `gymnasium.make`.
"""

from __future__ import annotations

import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray

from parlour import _adapting
from parlour._native import Batch, Game, Illegal, Opponent, games

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise _adapting.missing_extra("gymnasium") from error

# An agent that ignores the mask might otherwise try one action for ever.
MOST_REFUSALS = 100

Observation = NDArray[np.uint8]


class Env(gymnasium.Env[Observation, Any]):
    """The agent plays `seat`, or a seat drawn for each game, and `opponent` plays the others.

    The mask is `info["action_mask"]`, and also `action_masks()` for sb3-contrib. Gymnasium's own tools try
    actions without it, so an illegal action changes nothing, warns, and puts the reason in `info["refusal"]`;
    100 in a row lose the game. With `strict` it raises `parlour.Illegal` instead.
    `position` is the `parlour.State` being played.
    """

    metadata = {"render_modes": _adapting.RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        game: Game | str,
        opponent: str = "easy",
        *,
        seat: int | None = None,
        strict: bool = False,
        render_mode: str | None = None,
        **options: int | str,
    ) -> None:
        self.game = _adapting.game_of(game, options)
        self.render_mode = _adapting.checked_render_mode(self.game, render_mode)
        self.action_space = gymnasium.spaces.Discrete(self.game.action_count)
        self.observation_space = gymnasium.spaces.Box(0, self.game.observation_bounds, dtype=np.uint8)
        self.position = self.game.start()
        self.seat = seat or 1
        self._level, self._fixed_seat, self._strict = opponent, seat, strict
        self._has_begun, self._refusals = False, 0
        # A batch takes the same level and seat, and names what is wrong with them.
        Batch(self.game, 1, opponent=opponent, seat=seat)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._has_begun, self._refusals = True, 0
        self._start_game()
        while self.position.to_move is None:
            self._start_game()
        return self.position.observation(self.seat), self._info()

    def _start_game(self) -> None:
        self._chance_seed, opponent_seed = self.np_random.integers(2**63, size=2).tolist()
        self._opponent = Opponent(self._level, opponent_seed)
        self.seat = self._fixed_seat or 1 + int(self.np_random.integers(self.game.seats))
        self.position = self.game.start()
        self._await_agent()

    def _await_agent(self) -> None:
        self.position.settle(self._chance_seed)
        while self.position.to_move not in (self.seat, None):
            self.position.play(self._opponent.choose(self.position.view(self.position.to_move)))
            self.position.settle(self._chance_seed)
        if self.render_mode == "human":
            self.render()

    def step(self, action: int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not self._has_begun or self.position.to_move is None or self._refusals >= MOST_REFUSALS:
            raise gymnasium.error.ResetNeeded("no game is running; call reset()")
        refusal = {}
        try:
            self.position.play_number(action)
        except Illegal as reason:
            if self._strict:
                raise
            warnings.warn("an illegal action changed nothing; use info['action_mask']", stacklevel=2)
            self._refusals += 1
            refusal["refusal"] = str(reason)
        else:
            self._refusals = 0
            self._await_agent()
        has_forfeited = self._refusals >= MOST_REFUSALS
        return (
            self.position.observation(self.seat),
            -1.0 if has_forfeited else self.position.rewards[self.seat - 1],
            has_forfeited or self.position.to_move is None,
            False,
            {**self._info(), **refusal},
        )

    def _info(self) -> dict[str, Any]:
        return {"seat": self.seat, "action_mask": self.action_masks().astype(np.int8)}

    def action_masks(self) -> NDArray[np.bool_]:
        """For each action, whether it is legal."""
        return self.position.mask()

    def render(self) -> Any:  # noqa: ANN401
        return _adapting.rendered(self.position, self.render_mode)


def env(game: Game | str, opponent: str = "easy", **settings: Any) -> Env:  # noqa: ANN401
    """An `Env`, such as `env("qwirkle", "medium", seat=1, rules="classic")`."""
    return Env(game, opponent, **settings)


for _name in games():
    # Gymnasium's default wrappers would hide `action_masks` and `position`. An `Env` checks the order itself.
    gymnasium.register(
        f"parlour/{_name}-v0",
        "parlour.gymnasium:Env",
        order_enforce=False,
        disable_env_checker=True,
        kwargs={"game": _name},
    )
