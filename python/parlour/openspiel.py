"""The games in OpenSpiel.

Importing this registers `parlour_four`, `parlour_chickapig` and `parlour_qwirkle`, with Parlour's options as
their parameters: `pyspiel.load_game("parlour_qwirkle(rules=classic)")`.
"""

from __future__ import annotations

import functools
import json
from collections.abc import Callable
from typing import Any

import numpy as np

import parlour._native as native
from parlour import _adapting

try:
    import pyspiel
except ModuleNotFoundError as error:
    raise _adapting.missing_extra("openspiel") from error

# The most actions in a record, which is more than any game's rules allow.
LONGEST_GAME = 200_000


def load(game: native.Game | str, **options: int | str) -> Game:
    """The same as `pyspiel.load_game`, by Parlour's own names: `load("qwirkle", players=3)`."""
    rules = _adapting.game_of(game, options)
    loaded: Game = pyspiel.load_game(f"parlour_{rules.name}", rules.options)
    return loaded


@functools.lru_cache
def _outcome_numbers(rules: native.Game) -> dict[str, int]:
    """A number for each outcome of chance. Every kind is on offer at some point before the first decision."""
    outcomes: dict[str, None] = {}
    # The first and the last outcomes use up different things, so that between them two runs miss none.
    for pick in (0, -1):
        state = rules.start()
        while state.to_move == "chance":
            outcomes.update(dict.fromkeys(state.legal))
            state.play(state.legal[pick])
    return {outcome: number for number, outcome in enumerate(outcomes)}


class Game(pyspiel.Game):
    """A game with its options. Player 0 has seat 1."""

    def __init__(self, name: str, params: dict[str, int | str] | None = None) -> None:
        self.rules = native.Game(name, **(params or {}))
        self.outcome_numbers = _outcome_numbers(self.rules)
        self.outcomes = list(self.outcome_numbers)
        info = pyspiel.GameInfo(
            num_distinct_actions=self.rules.action_count,
            max_chance_outcomes=len(self.outcomes),
            num_players=self.rules.seats,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=LONGEST_GAME,
        )
        super().__init__(_game_type(name), info, params or {})

    def __reduce__(self) -> tuple[Callable[..., Game], tuple[native.Game]]:
        return load, (self.rules,)

    def new_initial_state(self) -> State:
        return State(self, self.rules.start())

    def max_chance_nodes_in_history(self) -> int:
        return LONGEST_GAME if self.outcomes else 0

    def make_py_observer(
        self, iig_obs_type: pyspiel.IIGObservationType | None = None, params: dict[str, Any] | None = None
    ) -> Observer:
        if params:
            raise ValueError(f"observations take no parameters, but got {params}")
        if iig_obs_type and not iig_obs_type.public_info:
            raise ValueError("an observation always holds what is public")
        is_one_players = (
            not iig_obs_type or iig_obs_type.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        )
        if self.rules.traits["hides_things"] and not is_one_players:
            raise ValueError("an observation of this game holds one player's secrets")
        return Observer(self.rules, perfect_recall=bool(iig_obs_type and iig_obs_type.perfect_recall))


class State(pyspiel.State):
    """A position. `position` is its `parlour.State`, and actions have the numbers of Parlour's encoding."""

    def __init__(self, game: Game, position: native.State) -> None:
        super().__init__(game)
        self.position = position

    def current_player(self) -> int:
        to_move = self.position.to_move
        if isinstance(to_move, int):
            return to_move - 1
        return int(pyspiel.PlayerId.TERMINAL if to_move is None else pyspiel.PlayerId.CHANCE)

    def _legal_actions(self, player: int) -> list[int]:
        return self.position.legal_numbers

    def chance_outcomes(self) -> list[tuple[int, float]]:
        numbers = self.get_game().outcome_numbers
        return sorted((numbers[outcome], probability) for outcome, probability in self.position.chances())

    def _apply_action(self, action: int) -> None:
        if self.position.to_move == "chance":
            self.position.play(self.get_game().outcomes[action])
        else:
            self.position.play_number(action)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return str(self.get_game().outcomes[action])
        try:
            return self.position.action_text(action)
        except native.Illegal:
            # OpenSpiel also asks about actions of other positions, where the number meant something else.
            return f"#{action}"

    def is_terminal(self) -> bool:
        return self.position.to_move is None

    def returns(self) -> list[float]:
        return self.position.rewards

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> State:
        """A state that `player` cannot tell from this one. OpenSpiel's `history()` of it starts here."""
        return State(self.get_game(), self.position.view(player + 1).imagine(int(sampler() * 2**53)))

    def __str__(self) -> str:
        return str(self.position)


class Observer:
    """The observation as a tensor, and the view's JSON as a string. Perfect recall adds the history."""

    def __init__(self, rules: native.Game, perfect_recall: bool) -> None:
        self._perfect_recall = perfect_recall
        self._numbers = np.zeros(rules.observation_shape, np.float32)
        self.tensor = None if perfect_recall else self._numbers.reshape(-1)
        self.dict = {} if perfect_recall else {"observation": self._numbers}

    def set_from(self, state: State, player: int) -> None:
        self._numbers[...] = state.position.observation(player + 1)

    def string_from(self, state: State, player: int) -> str:
        view = state.position.view(player + 1).json()
        if not self._perfect_recall:
            del view["history"]
        return json.dumps(view, separators=(",", ":"))


def _game_type(name: str) -> pyspiel.GameType:
    rules, kinds = native.Game(name), pyspiel.GameType
    chance = "EXPLICIT_STOCHASTIC" if rules.traits["has_chance"] else "DETERMINISTIC"
    information = "IMPERFECT_INFORMATION" if rules.traits["hides_things"] else "PERFECT_INFORMATION"
    players = rules.option_values.get("players", [rules.seats])
    return pyspiel.GameType(
        short_name=f"parlour_{name}",
        long_name=f"Parlour {rules.title}",
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=getattr(kinds.ChanceMode, chance),
        information=getattr(kinds.Information, information),
        utility=kinds.Utility.ZERO_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        min_num_players=players[0],
        max_num_players=players[-1],
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=rules.options,
    )


def _register(name: str) -> None:
    def __init__(self: Game, params: dict[str, int | str] | None = None) -> None:  # noqa: N807
        Game.__init__(self, name, params)

    # OpenSpiel lets go of a game's maker after Python has ended. A class survives that; a function crashes.
    pyspiel.register_game(_game_type(name), type(f"Game_{name}", (Game,), {"__init__": __init__}))


for _name in native.games():
    _register(_name)
