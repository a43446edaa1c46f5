import pickle

import gymnasium
import numpy as np
import pyspiel
import pytest
from gymnasium.utils.env_checker import check_env
from open_spiel.python.algorithms import ismcts, mcts
from pettingzoo.test import api_test, render_test, seed_test

import parlour


@pytest.mark.filterwarnings("ignore:.* is all zeros")
def test_pettingzoo_passes_its_own_tests(game):
    api_test(parlour.pettingzoo.env(game), num_cycles=200)
    seed_test(lambda: parlour.pettingzoo.env(game), num_cycles=50)


def test_pettingzoo_rewards_the_winner_and_refuses_an_illegal_action():
    render_test(lambda render_mode: parlour.pettingzoo.env("four", render_mode))
    env = parlour.pettingzoo.env("four", width=5)
    env.reset()
    with pytest.raises(parlour.Illegal):
        env.step(5)
    actions, rewards = iter([0, 1, 0, 1, 0, 1, 0]), {}
    for agent in env.agent_iter():
        _, rewards[agent], terminated, _, _ = env.last()
        env.step(None if terminated else next(actions))
    assert rewards == {"player_0": 1, "player_1": -1}
    env.reset()
    for action in [0, 1, 0, 1, 0, 1, 0]:
        assert np.array_equal(env.action_masks(), env.position.mask())
        env.step(action)
    assert (env.agent_selection, env.last()[1]) == ("player_1", -1)


def test_gymnasium_is_what_stable_baselines_asks_for(game):
    env = gymnasium.make(f"parlour.gymnasium:parlour/{game.name}-v0", render_mode="rgb_array", **game.options)
    observation, _ = env.reset(seed=1)
    assert np.array_equal(env.action_masks(), env.position.mask())
    # Only a space that is 255 throughout is taken for a picture.
    assert env.observation_space.high.min() == 1 and observation in env.observation_space
    before = env.render()
    env.step(env.action_masks().argmax())
    assert before.shape == env.render().shape == (400, 400, 3) and (before != env.render()).any()


def test_observations_stay_within_their_bounds(game, states):
    seen = np.max([state.observation(seat + 1) for state in states for seat in range(game.seats)], axis=0)
    assert (seen <= game.observation_bounds).all()


@pytest.mark.filterwarnings("ignore:an illegal action")
def test_gymnasium_passes_its_own_check(game):
    assert parlour.gymnasium.env(game).game == game
    check_env(gymnasium.make(f"parlour/{game.name}-v0", **game.options).unwrapped)


def test_gymnasium_gives_the_agents_own_result(game):
    env = parlour.gymnasium.env(game, "easy", seat=2, strict=True)
    (_, info), terminated = env.reset(seed=1), False
    env.action_space.seed(1)
    while not terminated:
        assert env.position.to_move == info["seat"] == 2
        _, reward, terminated, _, info = env.step(env.action_space.sample(info["action_mask"]))
    assert reward == env.position.rewards[1]
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_an_illegal_action_in_gymnasium_is_never_silent():
    env = parlour.gymnasium.env("chickapig", seat=1)
    env.reset(seed=1)
    before = env.position.copy()
    with pytest.warns(UserWarning, match="illegal"):
        steps = [env.step(784) for _ in range(100)]
    assert [step[1:4] for step in steps] == [(0, False, False)] * 99 + [(-1, True, False)]
    assert "'pass'" in steps[0][4]["refusal"]
    assert env.position == before
    env = parlour.gymnasium.env("chickapig", strict=True)
    env.reset()
    with pytest.raises(parlour.Illegal):
        env.step(784)


def test_open_spiel_passes_its_own_test(game):
    loaded = parlour.openspiel.load(game)
    pyspiel.random_sim_test(loaded, num_sims=2, serialize=True, verbose=False)
    assert pickle.loads(pickle.dumps(loaded)).new_initial_state().position == game.start()
    state = loaded.new_initial_state().child(0)
    action = state.legal_actions()[0]
    assert pickle.loads(pickle.dumps(state)).child(action).position == state.child(action).position


def test_open_spiel_numbers_every_outcome_of_chance(game, states):
    outcomes = parlour.openspiel.load(game).outcomes
    assert {outcome for state in states for outcome, _ in state.chances()} <= set(outcomes)


def returns(game, bot, rng):
    """`bot` is player 0, against random actions."""
    state = game.new_initial_state()
    while not state.is_terminal():
        if state.is_chance_node():
            outcomes, chances = zip(*state.chance_outcomes())
            state.apply_action(rng.choice(outcomes, p=chances))
        else:
            state.apply_action(
                bot.step(state) if state.current_player() == 0 else rng.choice(state.legal_actions())
            )
    return state.returns()


def test_open_spiels_mcts_plays():
    rng, four = np.random.RandomState(1), parlour.openspiel.load("four")
    evaluator = mcts.RandomRolloutEvaluator(1, rng)
    assert returns(four, mcts.MCTSBot(four, 2, 100, evaluator, random_state=rng), rng) == [1, -1]
    native = pyspiel.MCTSBot(four, pyspiel.RandomRolloutEvaluator(1, 1), 2, 100, 10, True, 1, False)
    # Its `step` lets go of the GIL, which no game written in Python survives.
    _, action = native.step_with_policy(four.new_initial_state().child(0).child(1).child(0).child(1).child(0))
    assert action == 0
    pigs = pyspiel.load_game("parlour_chickapig(stall=10)")
    assert sum(returns(pigs, mcts.MCTSBot(pigs, 2, 3, evaluator, random_state=rng), rng)) == 0


@pytest.mark.parametrize("rules", ["hex", "classic"])
def test_open_spiels_is_mcts_plays_qwirkle(rules):
    rng, game = np.random.RandomState(1), parlour.openspiel.load("qwirkle", rules=rules)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng), 2, 10, random_state=rng)
    sampler = pyspiel.UniformProbabilitySampler(1, 0.0, 1.0)
    bot.set_resampler(lambda state, player: state.resample_from_infostate(player, sampler))
    assert sum(returns(game, bot, rng)) == 0
