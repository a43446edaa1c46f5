import json
import pickle

import pytest

import parlour
from parlour import Game, Illegal

QWIRKLE, PIGS = Game("qwirkle"), Game("chickapig")
HAND = ["red-circle", "red-square", "blue-star", "green-star", "cyan-square", "cyan-circle"]
POSITION = {"board": [{"cell": [0, 0], "tile": "red-star"}], "hand": HAND}


def result_of(state):
    """Where the pieces stand and what is left in the hands, in whatever order they were played."""
    fields = state.json()
    board = fields["board"] if state.game.name != "qwirkle" else sorted(map(str, fields["board"]))
    return str([board, fields.get("hands"), fields["scores"]])


def by_brute_force(state):
    for action in state.legal:
        after = state.after(action)
        yield from by_brute_force(after) if after.to_move == state.to_move else [result_of(after)]


@pytest.mark.parametrize(
    "state",
    [
        Game("four").start("444444"),
        PIGS.start("roll:2"),
        PIGS.start("roll:3 f1-h1"),
        QWIRKLE.start(position=POSITION),
        QWIRKLE.start("red-circle@1,0", POSITION),
    ],
    ids=repr,
)
def test_turns_are_each_distinct_result_once(state):
    turns, seat = state.turns(), state.to_move
    assert sorted(result_of(state.after(turn)) for turn in turns) == sorted(set(by_brute_force(state)))
    for turn in turns:
        after = state.after(turn.actions)
        assert after.to_move != seat and turn.points == after.scores[seat - 1] - state.scores[seat - 1]
    assert len(state.turns(limit=2)) == 2 and pickle.loads(pickle.dumps(turns)) == turns


def test_every_state_has_turns_a_value_and_a_hash(game, states, some_states):
    for state in some_states:
        assert bool(state.turns(limit=3)) == isinstance(state.to_move, int)
    for state in states:
        assert len(state.evaluate()) == game.seats and sum(state.evaluate()) == pytest.approx(100)
    assert states[-1].evaluate() == pytest.approx(
        [(100 + 100 * (game.seats - 1) * r) / game.seats for r in states[-1].rewards]
    )
    places = {state: place for place, state in enumerate(states)}
    assert all(states[places[game.start(state.history)]] == state for state in some_states)
    assert len({hash(state) for state in states}) > 0.9 * len(states)


def test_a_turn_is_played_whole_or_not_at_all():
    state = PIGS.start("roll:2")
    with pytest.raises(Illegal, match="action 2"):
        state.play(["f1-h1", "f1-h1"])
    assert state.history == ["roll:2"]
    state.play(turn := state.turns(limit=1)[0])
    assert state.history[1:] == list(turn) and state.to_move == "chance"
    assert PIGS.start("roll:2").after(turn, seed=1).to_move == 2


def test_the_analysis_of_a_position_is_the_commands(run, tmp_path):
    (tmp_path / "position.json").write_text(json.dumps(POSITION))
    flags = ["--position=position.json", "--nodes=3000", "--top=3", "--turn", "blue-star@1,0 done", "--json"]
    view = QWIRKLE.position(POSITION)
    analysis = view.analyse(nodes=3000, top=3, turn=["blue-star@1,0", "done"])
    assert sorted(view["hand"]) == sorted(HAND) and len(analysis["candidates"]) == 4
    assert analysis.items() <= json.loads(run("parlour", "analyse", "qwirkle", *flags)).items()
    assert Game("four").start("445566").view(1).analyse(top=1)["chances"] == [100, 0]
    with pytest.raises(ValueError, match="hnad"):
        QWIRKLE.position({**POSITION, "hnad": []})


def test_a_game_from_a_position_pickles_and_is_saved_with_it(game, some_states, tmp_path):
    middle = next(state for state in some_states[2:] if isinstance(state.to_move, int))
    view = game.position(middle.view(middle.to_move))
    for start in [view.imagine(1), game.start(position=middle.json())]:
        state = start.after(start.legal[0], seed=1)
        assert pickle.loads(pickle.dumps(state)) == state
    assert start.json().get("hands") == middle.json().get("hands")
    (tmp_path / "game.json").write_text(state.record())
    assert parlour.load(tmp_path / "game.json") == state


def test_a_field_alone_is_that_of_the_whole_json(some_states):
    for view in [state.view(1) for state in some_states]:
        assert {key: view[key] for key in view.json()} == view.json()
    with pytest.raises(KeyError, match="bord"):
        view["bord"]
