"""PettingZoo's and Gymnasium's own checks, where any warning fails, and what they leave out."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, render_test, seed_test

from cardrites import IllegalAction, InvalidArgument, dream, interop, starmaker
from tests.support.bare.whist import Whist

SOLO = pytest.mark.parametrize("game", [starmaker.Game(), dream.Game(1)], ids=repr)
SEATS = pytest.mark.parametrize("players", range(2, 7))


@SEATS
def test_pettingzoos_api_test(players):
    api_test(interop.pettingzoo.env(dream.Game(players)), num_cycles=300)


@SEATS
def test_pettingzoos_seed_test(players):
    seed_test(lambda: interop.pettingzoo.env(dream.Game(players)))


def test_pettingzoos_render_test():
    render_test(lambda render_mode=None: interop.pettingzoo.env(dream.Game(), render_mode))


@SOLO
def test_gymnasiums_check_env(game):
    check_env(interop.gymnasium.env(game))


@SEATS
def test_every_agent_is_paid_once_and_leaves_when_it_is_out(players):
    env, rng = interop.pettingzoo.env(dream.Game(players)), np.random.default_rng(1)
    left_early = out_of_turn = 0
    for seed in range(15):
        env.reset(seed=seed)
        paid = {}
        for agent in env.agent_iter():
            seen, reward, terminated, _, _ = env.last()
            state, seat = env.record.state, env.possible_agents.index(agent)
            if terminated:
                assert seat not in paid
                assert not seen["action_mask"].any()
                assert state.outcome or state.seats[seat].imploded
                paid[seat], left_early = reward, left_early + (state.outcome is None)
                env.step(None)
                continue
            assert (seat, reward) == (state.to_act, 0)
            assert seen["action_mask"].sum() == len(dream.legal_actions(state))
            assert not env.observe(env.possible_agents[seat - 1])["action_mask"].any()
            out_of_turn += state.turn != seat
            env.step(rng.choice(np.flatnonzero(seen["action_mask"])))
        assert paid == dict(enumerate(env.record.state.outcome.payoffs))
    assert out_of_turn
    assert bool(left_early) == (players > 2)


@pytest.mark.parametrize(
    ("make", "game"),
    [(interop.pettingzoo.env, dream.Game(3)), (interop.gymnasium.env, starmaker.Game())],
)
def test_a_seed_decides_this_deal_and_the_next_ones(make, game):
    def deals(seed):
        env, states = make(game), []
        for given in (seed, None, None):
            env.reset(seed=given)
            states.append(env.record.state)
        return states

    assert deals(7) == deals(7)
    assert deals(7)[0] == game.new(7)
    assert len({*deals(7), *deals(8), *deals(None), *deals(None)}) == 12


def test_pettingzoo_refuses_a_masked_action_and_changes_nothing():
    env = interop.pettingzoo.env(dream.Game())
    with pytest.raises(InvalidArgument, match=r"call reset\(\) first"):
        env.step(0)
    env.reset(seed=1)
    with pytest.raises(IllegalAction, match=r"action 9 is masked: the legal ids are \[0, 1, 2\]"):
        env.step(9)
    with pytest.raises(InvalidArgument, match="an action id must be"):
        env.step(None)
    assert env.record.actions == ()
    assert env.metadata["name"] == "dream_v1"


def test_gymnasium_ignores_a_masked_action_and_says_why():
    env = interop.gymnasium.env(starmaker.Game())
    first, _ = env.reset(seed=1)
    steps = [env.step(2) for _ in range(100)]
    seen, reward, terminated, _, info = steps[0]
    assert np.array_equal(seen, first)
    assert (reward, terminated, env.record.actions) == (0, False, ())
    assert "action 2 is masked" in info["refused"]
    assert [truncated for _, _, _, truncated, _ in steps] == [False] * 99 + [True]


def test_a_won_journey_is_rewarded_once_at_its_end():
    env, rewards = interop.gymnasium.env(game := starmaker.Game()), []
    env.reset(seed=1)
    for action in starmaker.solve(env.record.state).line:
        number = game.encoding.action_id(starmaker.view(env.record.state), action)
        _, reward, terminated, _, _ = env.step(number)
        rewards.append(reward)
    assert (sum(rewards), reward, terminated) == (1, 1, True)
    assert env.step(0)[1:3] == (0, True)


@SOLO
def test_gymnasium_can_make_copy_and_vectorise_it(game):
    env = interop.gymnasium.env(game, "ansi")
    assert env.spec.id == f"cardrites/{game.name}-v1"
    seen, _ = env.reset(seed=1)
    assert env.render() == str(game.view(game.new(1), 0))
    assert np.array_equal(gymnasium.make(env.spec).reset(seed=1)[0], seen)
    for twin in (copy.deepcopy(env), pickle.loads(pickle.dumps(env))):
        assert twin.record == env.record
    many = gymnasium.vector.SyncVectorEnv([lambda: interop.gymnasium.env(game)] * 2)
    assert many.reset(seed=1)[1]["action_mask"].shape == (2, env.action_space.n)


def test_a_rendering_shows_no_hand(capsys):
    env = interop.pettingzoo.env(dream.Game(), "human")
    env.reset(seed=1)
    assert capsys.readouterr().out.strip() == str(dream.view(env.record.state, None))
    env = interop.pettingzoo.env(dream.Game())
    env.reset(seed=1)
    assert env.render() is None


def test_a_slip_is_named():
    with pytest.raises(InvalidArgument, match=r"use interop\.pettingzoo"):
        interop.gymnasium.env(dream.Game(2))
    with pytest.raises(InvalidArgument, match="it has no 'encoding'"):
        interop.pettingzoo.env(Whist())
    with pytest.raises(InvalidArgument, match="not a render mode"):
        interop.pettingzoo.env(dream.Game(), "rgb_array")
    with pytest.raises(AttributeError, match="gym"):
        _ = interop.gym
