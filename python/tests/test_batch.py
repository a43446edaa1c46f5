import numpy as np
import pytest

from parlour import Batch, Game, Illegal

FOUR = Game("four")
ARRAYS = ["observations", "masks", "seats", "rewards", "earned", "done", "truncated"]


def played(batch, count, seed=None):
    steps = [batch.reset(seed)]
    steps += [batch.step(batch.random_actions()) for _ in range(count)]
    return [getattr(step, name).tolist() for step in steps for name in ARRAYS]


def test_a_batch_plays_as_single_states_do(game):
    batch, finished = Batch(game, size=4, seed=1), 0
    step = batch.reset()
    assert step.observations.shape == (4, *game.observation_shape)
    for _ in range(100):
        states, actions = [batch.state(row) for row in range(4)], batch.random_actions()
        for row, state in enumerate(states):
            assert np.array_equal(step.observations[row], state.observation())
            assert np.array_equal(step.masks[row], state.mask())
            assert step.seats[row] == state.to_move
        movers, step = step.seats, batch.step(actions)
        for row, state in enumerate(states):
            state.play_number(actions[row])
            if step.done[row]:
                finished += 1
                state.settle()
                assert state.winners is not None
                assert len(batch.state(row).history) < len(state.history)
            else:
                assert batch.state(row).history[: len(state.history)] == state.history
            assert step.rewards[row].tolist() == pytest.approx(state.rewards)
            assert step.earned[row] == step.rewards[row, movers[row] - 1]
        assert not step.truncated.any()
    assert finished


@pytest.mark.parametrize("opponent", [None, "easy"])
def test_a_seed_gives_the_same_games_on_any_threads(game, opponent):
    def batch(seed, **settings):
        return Batch(game, 11, seed, opponent=opponent, max_steps=5, **settings)

    games = played(batch(1), 8)
    assert games == played(batch(1, threads=3), 8) == played(batch(2), 8, seed=1)
    assert games != played(batch(2), 8)


def test_a_cut_off_is_told_from_a_finish():
    batch = Batch(FOUR, 2, seed=1, max_steps=7)
    batch.reset()
    for actions in zip([0, 1, 0, 1, 0, 1, 0], range(7)):
        step = batch.step(actions)
    assert (step.done.tolist(), step.truncated.tolist()) == ([True, True], [False, True])
    assert step.rewards.tolist() == [[1, -1], [0, 0]]
    assert step.cut_off == {1: FOUR.start("1234567")}
    assert not step.observations.any()


def test_an_illegal_action_is_named_and_changes_no_game():
    batch = Batch(FOUR, 3, seed=1)
    batch.reset()
    for turn in range(6):
        batch.step([turn, 3, turn])
    before = [batch.state(row) for row in range(3)]
    for number, words in [
        (3, "game 1: action 3 is '4': column 4 is full"),
        (7, "no action 7"),
        (-1, "no action -1"),
    ]:
        with pytest.raises(Illegal, match=words):
            batch.step([0, number, 0])
    assert [batch.state(row) for row in range(3)] == before


def test_a_level_plays_the_other_seats(game):
    batch = Batch(game, 8, seed=1, opponent="easy", seat=2)
    steps = [batch.reset()] + [batch.step(batch.random_actions()) for _ in range(20)]
    assert {seat for step in steps for seat in step.seats} == {2}
    assert set(Batch(game, 40, seed=1, opponent="easy").reset().seats) == set(range(1, game.seats + 1))


def test_medium_beats_random_actions():
    batch = Batch(FOUR, 32, seed=1, opponent="medium")
    batch.reset()
    steps = [batch.step(batch.random_actions()) for _ in range(21)]
    assert np.concatenate([step.earned[step.done] for step in steps]).mean() < -0.9


@pytest.mark.parametrize(
    "actions", [[2, 5], np.array([2, 5], np.uint8), np.array([2, 0, 5])[::2], range(2, 6, 3)]
)
def test_actions_are_any_integers_that_numpy_reads(actions):
    batch = Batch(FOUR, 2)
    batch.reset()
    batch.step(actions)
    assert [batch.state(row).history for row in range(2)] == [["3"], ["6"]]


def begun():
    batch = Batch(FOUR, 2)
    batch.reset()
    return batch


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Batch(FOUR, 0), ValueError, "size must be from 1 to 262144"),
        (lambda: Batch(FOUR, 10**12), ValueError, "size must be from 1 to 262144"),
        (lambda: Batch("four", 1), TypeError, "Game"),
        (lambda: Batch(FOUR, 1, threads=0), ValueError, "threads must be from 1"),
        (lambda: Batch(FOUR, 1, max_steps=0), ValueError, "max_steps must be from 1"),
        (lambda: Batch(FOUR, 1, opponent="eazy"), ValueError, "did you mean 'easy'"),
        (lambda: Batch(FOUR, 1, opponent="bot:mine"), ValueError, "opponent"),
        (lambda: Batch(FOUR, 1, seat=1), ValueError, "needs an opponent"),
        (lambda: Batch(FOUR, 1).step([0]), RuntimeError, "reset"),
        (lambda: Batch(FOUR, 1).random_actions(), RuntimeError, "reset"),
        (lambda: begun().step([0]), ValueError, r"shape \(2,\), not \(1,\)"),
        (lambda: begun().step([[0], [0]]), ValueError, r"not \(2, 1\)"),
        (lambda: begun().step([0.0, 1.0]), TypeError, "integers, not float64"),
        (lambda: begun().step(["1", "2"]), TypeError, "integers"),
        (lambda: begun().state(2), ValueError, "index must be from 0 to 1"),
    ],
)
def test_bad_input_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call()
