import re

import numpy as np
import pytest
from test_thinking import interrupted

import parlour
from parlour import Batch, Game, Search, data

FOUR = Game("four")


def blind(observations, masks):
    return np.zeros(masks.shape), np.zeros(len(masks))


def fussy(observations, masks):
    """Any change in an observation changes its answer."""
    sums = observations.reshape(len(masks), -1) @ np.arange(observations[0].size)
    return np.sin(sums[:, None] + np.arange(masks.shape[1])), np.cos(sums) / 2


def deciding(states):
    return [state for state in states if isinstance(state.to_move, int)]


def test_the_rules_alone_find_a_win_and_a_defence():
    result = Search(FOUR, 400, seed=1).run(
        [FOUR.start("121212"), FOUR.start("12121"), FOUR.start("4455")], blind
    )
    assert result.visits.argmax(axis=1)[:2].tolist() == [0, 0]
    assert result.visits[2].argmax() in (2, 5)
    assert result.values[0] > 0.9 and result.values[2] > 0.3


def test_every_batch_has_one_shape_and_visits_are_of_legal_actions(game, some_states):
    states, shapes = deciding(some_states), []

    def evaluate(observations, masks):
        assert masks.any(axis=1).all() and (observations <= game.observation_bounds).all()
        shapes.append(observations.shape)
        return fussy(observations, masks)

    result = Search(game, 40, seed=1, noise=0.25).run(states, evaluate)
    assert shapes == [(len(states), *game.observation_shape)] * 41
    assert (result.visits.sum(axis=1) == 40).all() and (abs(result.values) <= 1).all()
    assert not result.visits[~np.stack([state.mask() for state in states])].any()


def test_a_seeded_search_depends_on_the_view_alone(game, some_states):
    states = deciding(some_states)
    views = [state.view(state.to_move) for state in states]
    results = [
        Search(game, 30, seed, noise=0.25).run(given, fussy).visits.tolist()
        for seed, given in [(1, states), (1, views), (1, [view.imagine(5) for view in views]), (2, states)]
    ]
    assert results[0] == results[1] == results[2] != results[3]


def test_a_value_belongs_to_the_seat_that_acts_in_its_leaf():
    def pleased(observations, masks):
        return np.zeros(masks.shape), np.full(len(masks), 0.5)

    pigs = Game("chickapig")
    # One move on, the same seat acts after a roll of 2, and the other after a roll of 1.
    values = Search(pigs, 1).run([pigs.start("roll:2"), pigs.start("roll:1")], pleased).values
    assert values.tolist() == [0.5, -0.5]

    three = Game("qwirkle", players=3)
    state = three.start()
    state.settle(1)
    state.play(state.legal[0])
    done = 20.0 * (np.arange(three.action_count) == state.action_number("done"))
    for values, expected in [([0.5], -0.25), ([[0.5, 0.25, -0.75]], -0.75)]:
        assert Search(three, 1).run([state], lambda *_, v=values: ([done], v)).values[0] == expected


def test_chance_is_sampled_by_its_weights():
    pigs = Game("chickapig")
    state, moves_left = pigs.start("roll:1"), pigs.planes["moves_left"][0].start
    rolls = []

    def evaluate(observations, masks):
        rolls[:] = observations.reshape(len(masks), -1)[:, moves_left]
        return blind(observations, masks)

    Search(pigs, 1, seed=1).run([state] * 600, evaluate)
    assert all(70 < count < 130 for count in np.bincount(rolls, minlength=7)[1:])


def test_a_tree_is_reused_only_when_asked(game, states):
    def hasty(observations, masks):
        """It likes the first legal action, so that the tree grows deep there."""
        return -10.0 * masks.cumsum(axis=1), np.zeros(len(masks))

    for reuse in (False, True):
        search, state = Search(game, 60, seed=1, reuse=reuse), deciding(states)[0].copy()
        state.play_number(search.run([state], hasty).visits.argmax())
        state.settle(1)
        visits = search.run([state], hasty).visits[0]
        assert not visits[~state.mask()].any() and (visits.sum() > 60) == reuse
        assert search.run([deciding(states)[-1]], hasty).visits.sum() == 60


def test_a_batch_and_any_kind_of_array_serve():
    batch = Batch(FOUR, 3, seed=1)
    batch.reset()
    batch.step([0, 3, 5])
    expected = Search(FOUR, 20).run([batch.state(row) for row in range(3)], fussy).visits
    for convert in [np.ndarray.tolist, lambda array: np.asfortranarray(array, np.float32)]:
        found = Search(FOUR, 20).run(batch, lambda *rows, c=convert: tuple(map(c, fussy(*rows)))).visits
        assert np.array_equal(found, expected)
    assert Search(FOUR).run([], blind).visits.shape == (0, 7)


def test_a_search_answers_ctrl_c_and_can_go_on():
    search = Search(FOUR, 3000, reuse=True)
    interrupted(lambda: search.run([FOUR.start()] * 1000, blind))
    assert search.run([FOUR.start()], blind).visits.sum() == 3000


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Search(FOUR, 0), ValueError, "simulations must be from 1"),
        (lambda: Search(FOUR, noise=float("nan")), ValueError, "noise must be from 0 to 1"),
        (lambda: Search(FOUR, deals=10**12), ValueError, "deals must be from 1"),
        (lambda: Search(FOUR).run(FOUR.start(), blind), TypeError, "takes a list"),
        (lambda: Search(FOUR).run([FOUR.start()] * 70_000, blind), ValueError, "65536 states"),
        (lambda: Search(FOUR).run([FOUR.start("1212121")], blind), ValueError, "in state 0 no seat"),
        (lambda: Search(FOUR).run([Game("four", width=8).start()], blind), ValueError, "other options"),
        (lambda: Search(FOUR).run([FOUR.start()], lambda *_: None), TypeError, "(logits, values)"),
        (
            lambda: Search(FOUR).run([FOUR.start()], lambda *_: ([0], [0])),
            ValueError,
            "shape [1, 7], not [1]",
        ),
        (lambda: Search(FOUR).run([FOUR.start()], lambda *_: ([[0] * 7], [np.nan])), ValueError, "row 0"),
        (lambda: Search(FOUR).run([FOUR.start()], lambda *_: ([[-np.inf] * 7], [0])), ValueError, "row 0"),
    ],
)
def test_bad_input_is_named(call, error, words):
    with pytest.raises(error, match=re.escape(words)):
        call()


def test_a_symmetry_maps_a_whole_game_to_another(game, states):
    counts = {"four": 2, "chickapig": 2, "qwirkle": 12 if game.options.get("rules") == "hex" else 1}
    assert len({places.tobytes() for places, _ in game.symmetries}) == counts[game.name]
    for places, actions in game.symmetries[1::3]:
        image = game.start()
        for state, after in zip(states[:150], states[1:]):
            action = after.history[-1]
            if state.to_move != "chance":
                assert np.array_equal(image.observation(), state.observation().ravel()[places])
                assert np.array_equal(image.mask(), state.mask()[actions])
                image.play_number(np.argsort(actions)[state.action_number(action)])
            elif "@" in action:
                radius = game.options["radius"]
                side, (kind, q, r) = 2 * radius + 1, re.split("[@,]", action)
                r, q = divmod(np.argsort(actions)[side * (int(r) + radius) + int(q) + radius], side)
                image.play(f"{kind}@{q - radius},{r - radius}")
            else:
                image.play(action)


def test_the_scorer_tells_perfect_moves_from_sound_and_losing_ones():
    # Column 1 wins at once in the first, and stops a win in the second.
    scorer = data.Scorer([FOUR.start("121212"), FOUR.start("12121").view(2)])
    assert scorer(lambda *_: [0, 0]) == (1, 1)
    assert scorer(lambda *_: (np.eye(7)[[6, 0]], None)).perfect == 0.5
    assert parlour.solve_columns("4455")[2] > parlour.solve_columns("4455")[3] > 0
    assert data.Scorer([FOUR.start("4455")])(lambda *_: [3]) == (0, 1)
    with pytest.raises(ValueError, match="2 action numbers"):
        scorer(lambda *_: [0, 7])
