import json
import multiprocessing
import pickle
import signal
import sys
import threading

import pytest

import parlour
from parlour import Batch, Game, Illegal, Opponent, data

FOUR = Game("four")


def finished(game, player):
    state = game.start()
    state.settle(1)
    while state.to_move is not None:
        state.play(player.choose(state.view(state.to_move)))
        state.settle(1)
    return state


def test_a_seeded_level_repeats_its_game(game):
    histories = [finished(game, Opponent("easy", seed)).history for seed in [1, 1, 2]]
    assert histories[0] == histories[1]
    assert finished(game, Opponent("random", 1)).history != finished(game, Opponent("random", 2)).history


def test_every_level_plays_and_one_opponent_serves_any_game():
    for level in FOUR.levels:
        assert Opponent(level, seed=1, movetime=20).choose(FOUR.start("44").view(1)) in "1234567"
    hard = Opponent("Hard", movetime=5)
    for name in parlour.games():
        state = Game(name).start()
        state.settle(1)
        assert hard.choose(state.view(1)) in state.legal


def test_a_pickled_opponent_goes_on_as_it_would_have():
    view, player = FOUR.start().view(1), Opponent("random")
    player.choose(view)
    twin = pickle.loads(pickle.dumps(player))
    assert [twin.choose(view) for _ in range(20)] == [player.choose(view) for _ in range(20)]


def test_the_solver_takes_text_states_and_views():
    state = FOUR.start("4453")
    assert [parlour.solve(it) for it in ["4453", "[4, 4, 5, 3]", state, state.view(None)]] == [-2] * 4
    assert FOUR.start("d1,d2,e1,c1") == FOUR.start("7/7/7/7/3o3/2oxx2 x") == state
    assert parlour.solve("4453", weak=True) == -1
    assert parlour.solve_columns("") == parlour.solve_columns("start") == [-2, -1, 0, 1, 0, -1, -2]
    assert parlour.solve_columns("444444")[3] is None
    assert parlour.solve("", width=4, height=4) == 0


def test_hints_and_reviews_are_the_commands(run, tmp_path):
    game, options = Game("four", width=5, height=4), ["-owidth=5", "-oheight=4", "--json"]
    hint = parlour.hint(game.start("3322").view(1))
    assert hint == json.loads(run("parlour", "hint", "four", "3322", *options))
    review = parlour.review(game.start("3322445"))
    assert review == json.loads(run("parlour", "review", "four", "3322445", *options))
    assert review["turns"][review["turning_point"]]["mark"] == "blunder"
    (tmp_path / "game.json").write_text(game.start("3322445").record())
    assert parlour.review(tmp_path / "game.json") == review


class RingError(Exception):
    pass


def ring(*_):
    raise RingError


def interrupted(call):
    """Another thread sends the signal, which it can do only if `call` lets go of the GIL."""
    before = signal.signal(signal.SIGINT, ring)
    timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    try:
        with pytest.raises(RingError):
            timer.start()
            call()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, before)


LARGE = Game("four", width=10, height=10).start().view(1)


@pytest.mark.parametrize(
    "endless",
    [
        lambda: parlour.solve(LARGE),
        lambda: parlour.solve_columns(LARGE),
        lambda: Opponent("hard", movetime=10**7).choose(LARGE),
        lambda: data.label([LARGE] * 4, 10**15, threads=2, progress=False),
    ],
)
def test_ctrl_c_ends_a_call_that_would_take_hours(endless):
    interrupted(endless)


def test_an_interrupted_step_changes_no_game():
    batch = Batch(FOUR, 2000, seed=1, opponent="hard", seat=1)
    batch.reset()
    interrupted(lambda: batch.step([0] * 2000))
    assert batch.state(0) == batch.state(1999) == FOUR.start()


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Opponent("hrad"), ValueError, "hard"),
        (lambda: Opponent("bot:mine"), ValueError, "opponent"),
        (lambda: Opponent("hard", movetime=0), ValueError, "movetime must be from 1"),
        (
            lambda: Opponent("perfect").choose(Game("chickapig").start("roll:1").view(1)),
            ValueError,
            "perfect",
        ),
        (lambda: Opponent("easy").choose(FOUR.start().view(2)), ValueError, "not to move"),
        (lambda: Opponent("easy").choose(FOUR.start()), TypeError, "takes a View"),
        (lambda: parlour.hint(FOUR.start().view(2)), ValueError, "whose turn it is"),
        (lambda: parlour.review(4453), TypeError, "State or of a record"),
        (lambda: parlour.review(FOUR.start(), seat=3), ValueError, "seat must be from 1 to 2"),
        (lambda: parlour.solve(4453), TypeError, "string of columns"),
        (lambda: parlour.solve("48"), Illegal, "8"),
        (lambda: parlour.solve("1212121"), ValueError, "already over"),
        (lambda: parlour.solve(Game("chickapig").start()), ValueError, "only Four-in-a-Row"),
        (lambda: parlour.solve("", width=16, height=16), ValueError, "128"),
        (lambda: parlour.solve(FOUR.start(), width=8), ValueError, "its own options"),
        (lambda: parlour.solve(LARGE, nodes=1000), TimeoutError, "node limit"),
    ],
)
def test_bad_input_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_perfect_says_when_it_plays_as_hard():
    large, perfect = Game("four", width=12, height=12), Opponent("perfect", movetime=5)
    with pytest.warns(RuntimeWarning, match="perfect: .* I play as hard"):
        perfect.choose(large.start().view(1))
    assert "too large" in perfect.remark
    with pytest.warns(RuntimeWarning, match="I play as hard"):
        Batch(large, 1, opponent="perfect", seat=2).reset()


def unseeded_deal(_):
    state = Game("qwirkle").start()
    state.settle()
    return tuple(state.history)


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
def test_forked_workers_deal_differently():
    unseeded_deal(0)
    with multiprocessing.get_context("fork").Pool(4, maxtasksperchild=1) as pool:
        assert len(set(pool.map(unseeded_deal, range(24), chunksize=3))) == 24
