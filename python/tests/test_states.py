import copy
import json
import pickle
from collections.abc import Mapping
from xml.etree import ElementTree

import numpy as np
import pytest

import parlour
from parlour import Game, Illegal


def viewers(game):
    return [*range(1, game.seats + 1), None]


def test_every_game_of_the_catalog_has_an_encoding():
    assert [Game(name).action_count for name in parlour.games()] == [785, 2093, 7]
    assert [Game(name).observation_shape for name in parlour.games()] == [(7, 14, 14), (3237,), (2, 6, 7)]


def test_every_option_is_spelled_out():
    for game in map(Game, parlour.games()):
        assert game.options.keys() == game.option_values.keys()
        assert game == Game(game.name, **game.options)


def test_states_and_views_are_what_inspect_prints(game, some_states, run):
    options = [f"-o{key}={value}" for key, value in game.options.items()]
    lines = "".join(" ".join(state.history) + "\n" for state in some_states)
    opened = run("parlour", "inspect", game.name, *options, stdin=lines).splitlines()
    seen = run("parlour", "inspect", game.name, *options, "--seat", 2, stdin=lines).splitlines()
    assert len(opened) == len(seen) == len(some_states)
    for state, open_line, seen_line in zip(some_states, opened, seen):
        for ours, printed in [(state, json.loads(open_line)), (state.view(2), json.loads(seen_line))]:
            assert ours.json() == printed
            for field in ["to_move", "legal", "scores", "winners", "history"]:
                assert getattr(ours, field) == printed[field]
        assert game.view(seen_line) == state.view(2)


def test_a_view_reads_back_and_imagines_states_that_agree_with_it(game, some_states):
    for state in some_states:
        for seat in viewers(game):
            view = state.view(seat)
            read = game.view(view.json())
            assert read == view
            assert hash(read) == hash(view)
            assert read.imagine(seed=7).view(seat) == view
            assert read.imagine(seed=7) == view.imagine(seed=7)


def test_imagined_hands_differ_by_seed_and_owe_nothing_to_the_real_one():
    game, own = (
        Game("qwirkle", powerups=0),
        [f"draw:red-{shape}" for shape in ["star", "circle", "square"]] * 2,
    )
    views = [
        game.start(own + [f"draw:{colour}-{shape}" for shape in ["star", "circle", "square"]] * 2).view(1)
        for colour in ["blue", "green"]
    ]
    assert views[0].imagine(seed=1) == views[1].imagine(seed=1) != views[0].imagine(seed=2)
    assert views[0].imagine(seed=1).history[6:] == ["draw:?"] * 6
    with pytest.raises(ValueError, match="imagined game has no record"):
        views[0].imagine().record()


def test_everything_pickles_and_copies(game, some_states):
    for state in some_states:
        imagined = state.view(1).imagine(seed=3)
        for action in imagined.legal[:1]:
            imagined.play(action)
        for thing in [
            game,
            state,
            state.view(1),
            imagined,
            imagined.view(2),
            imagined.view(2).imagine(seed=4),
        ]:
            for twin in [pickle.loads(pickle.dumps(thing)), copy.copy(thing), copy.deepcopy(thing)]:
                assert twin == thing
                assert getattr(twin, "history", None) == getattr(thing, "history", None)


def test_a_copy_changes_alone_and_equality_is_of_positions():
    state = Game("four").start("445")
    twin = state.copy()
    twin.play("3")
    assert (state.history, twin.history) == (["4", "4", "5"], ["4", "4", "5", "3"])
    assert Game("four").start("544") != state == Game("four").start("445")
    assert Game("four").start("123") == Game("four").start("321") != Game("four", width=8).start("321")
    assert state != "445"


def test_chances_are_weighted_and_settling_repeats():
    assert Game("chickapig").start().chances() == [(f"roll:{face}", 1 / 6) for face in range(1, 7)]
    assert Game("four").start().chances() == []
    state = Game("qwirkle", rules="classic").start("draw:red-star")
    chances = dict(state.chances())
    assert (chances["draw:red-star"], chances["draw:blue-star"]) == (2 / 107, 3 / 107)
    dealt = [state.copy() for _ in range(3)]
    for each, seed in zip(dealt, [1, 1, 2]):
        each.settle(seed)
    assert dealt[0] == dealt[1] != dealt[2]
    assert len(dealt[0].history) == 12


def test_numbers_and_texts_translate_both_ways(game, states):
    decisions = [state for state in states if isinstance(state.to_move, int)]
    for state in decisions[:: 1 + len(decisions) // 10]:
        view, numbers = state.view(state.to_move), state.legal_numbers
        assert np.flatnonzero(state.mask()).tolist() == np.flatnonzero(view.mask()).tolist() == numbers
        assert sorted(map(state.action_text, numbers)) == sorted(state.legal)
        text = view.action_text(np.int32(numbers[-1]))
        assert view.action_number(text.upper()) == state.action_number(text) == numbers[-1]
        assert np.array_equal(view.observation(), state.observation())
        assert not state.view(state.to_move % game.seats + 1).mask().any()
        by_number, by_text = state.copy(), state.copy()
        by_number.play_number(numbers[-1])
        by_text.play(text)
        assert by_number == by_text


def plane(state, name, seat=None):
    part, shape = state.game.planes[name]
    return state.observation(seat).reshape(-1)[part].reshape(shape)


def test_planes_are_where_the_manual_says():
    four = Game("four").start("445")
    assert np.argwhere(four.observation()).tolist() == [[0, 4, 3], [1, 5, 3], [1, 5, 4]]

    pigs = Game("chickapig").start("roll:3")
    assert np.array_equal(plane(pigs, "own_haybales", 1), plane(pigs, "own_haybales", 2))
    assert np.argwhere(plane(pigs, "own_haybales")).tolist() == [[3, 5], [3, 8], [12, 5], [12, 8]]
    assert pigs.action_number("f1-h1") == 3 * 196 + 13 * 14 + 5
    assert set(plane(pigs, "moves_left").flat) == {3}

    deal = [
        f"draw:{colour}-{shape}" for colour in ["yellow", "blue"] for shape in ["star", "circle", "square"]
    ]
    tiles = Game("qwirkle", powerups=0).start([*deal, *deal, "yellow-circle@0,0"])
    assert np.argwhere(plane(tiles, "colours")).tolist() == [[1, 6, 6]]
    assert np.argwhere(plane(tiles, "shapes")).tolist() == [[3, 6, 6]]
    assert np.flatnonzero(plane(tiles, "hand")[0]).tolist() == [1, 6 + 2]
    assert plane(tiles, "seats", 2).tolist() == [[0, 6, 0, 0], [1, 5, 0, 0]]
    assert plane(tiles, "counters").tolist() == [60, 0, 1, 0]
    assert tiles.action_number("yellow-star@1,0") == 1 * 169 + 6 * 13 + 7
    assert tiles.action_number("done") == 2092

    squares = Game("qwirkle", rules="classic").start([*deal, *deal, "yellow-circle@0,0"])
    assert plane(squares, "tiles")[0, :4].tolist() == [128, 128, 1, 0]
    assert plane(squares, "frontier")[:5, :2].tolist() == [
        [128, 127],
        [127, 128],
        [129, 128],
        [128, 129],
        [0, 0],
    ]
    assert squares.action_number("yellow-star@1,0") == 1 * 218 + 2


def test_rewards_add_up_to_nothing(states):
    assert not any(states[-2].rewards)
    assert sum(states[-1].rewards) == pytest.approx(0)
    assert Game("four").start("1212121").rewards == [1, -1]


def test_every_position_draws(game, some_states):
    for state in some_states:
        for thing in [state, state.view(None), state.view(1), state.view(1).imagine(seed=1).view(2)]:
            assert "Score" in str(thing)
            assert game.name in repr(thing)
            assert len(ElementTree.fromstring(thing._repr_svg_())) > 5
    assert " .  .  .  X  X  .  ." in str(Game("four").start("445"))


def test_a_view_is_a_mapping_of_its_json():
    view = Game("four").start("445").view(2)
    assert isinstance(view, Mapping)
    assert dict(view) == view.json()
    assert (view["width"], view.get("hand", 0), "board" in view, len(view)) == (7, 0, True, len(view.json()))


def test_a_record_loads_and_the_command_reads_it(states, run, tmp_path):
    file = tmp_path / "game.json"
    file.write_bytes(b"\xef\xbb\xbf" + states[-1].record().replace("\n", "\r\n").encode())
    assert parlour.load(file) == parlour.load(str(file)) == states[-1]
    assert "Score" in run("parlour", "replay", file)


FOUR, PIGS = Game("four"), Game("chickapig")
VIEW = FOUR.start("44").view(1).json()


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Game("quirkle"), ValueError, "did you mean 'qwirkle'"),
        (lambda: Game("four", widht=5), ValueError, "did you mean 'width'"),
        (lambda: Game("four", width=2.5), ValueError, "width must be a number"),
        (lambda: FOUR.start("4444444"), Illegal, "action 7, 4: column 4 is full"),
        (lambda: FOUR.start([4]), TypeError, "an action is a string"),
        (lambda: FOUR.start().play(3), TypeError, "play_number"),
        (lambda: FOUR.start().play("\0" * 10**6), Illegal, "column"),
        (lambda: FOUR.start("1212121").play("3"), Illegal, "the game is over"),
        (lambda: FOUR.start().play_number(7), Illegal, "from 0 to 6"),
        (lambda: FOUR.start().play_number(-1), Illegal, "from 0"),
        (lambda: FOUR.start().play_number(10**30), Illegal, "from 0"),
        (lambda: FOUR.start().play_number(1.0), TypeError, "float"),
        (lambda: FOUR.start().view(0), ValueError, "seat must be from 1 to 2, not 0"),
        (lambda: FOUR.start().observation(3), ValueError, "seat must be from 1 to 2, not 3"),
        (lambda: FOUR.start().view(None).observation(), ValueError, "spectator"),
        (lambda: FOUR.start().view(2).action_text(0), Illegal, "not to move"),
        (lambda: FOUR.start().view(1).imagine(seed=-1), ValueError, "seed must be from 0"),
        (lambda: PIGS.start().play_number(0), Illegal, "chance acts next"),
        (lambda: PIGS.start().action_number("roll:1"), Illegal, "up to chance"),
        (lambda: PIGS.start().view("chance"), ValueError, "settle"),
        (lambda: PIGS.start().observation(), ValueError, "no seat is to move"),
        (lambda: FOUR.view("{"), ValueError, "not a view"),
        (lambda: FOUR.view({}), ValueError, 'has no "board"'),
        (lambda: FOUR.view({**VIEW, "history": ["4", "9"]}), ValueError, "action 2, 9"),
        (lambda: FOUR.view({**VIEW, "history": ["4", "5"]}), ValueError, "'board' does not follow"),
        (lambda: FOUR.view({**VIEW, "seat": 5}), ValueError, "not a view of this game"),
        (lambda: Game("four", width=8).view(VIEW), ValueError, "with these options"),
        (lambda: parlour.load("no-such-file.json"), FileNotFoundError, "no-such-file"),
        (lambda: parlour.load(__file__), ValueError, "not a Parlour record"),
    ],
)
def test_bad_input_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_a_damaged_history_is_refused_or_gives_a_view_that_works(game, states):
    rng, refusals = np.random.default_rng(1), 0
    for _ in range(100):
        seat = viewers(game)[rng.integers(game.seats + 1)]
        history = states[rng.integers(1, len(states))].view(seat).history
        history[rng.integers(len(history))] = states[-1].history[rng.integers(len(states) - 1)]
        try:
            view = game.view({"seat": seat, "history": history})
        except ValueError:
            refusals += 1
        else:
            assert view.imagine(seed=1).scores == view.scores
    assert refusals
