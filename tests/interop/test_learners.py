"""One learner among bots, and what a training script needs around it."""

import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test

from cardrites import BotError, InvalidArgument, Record, bots, dream, interop, play_out, starmaker
from tests.interop.endless import Endless


def lowest_id(observation, mask):
    return mask.argmax()


def finish(env, seed):
    _, info = env.reset(seed=seed)
    rewards, over = [], False
    while not over:
        assert env.unwrapped.record.state.to_act == info["seat"]
        _, reward, over, _, info = env.step(info["action_mask"].argmax())
        rewards.append(reward)
    return info["seat"], rewards


@pytest.mark.parametrize(("players", "seat"), [(2, 0), (2, "random"), (3, 2), (6, "random")])
def test_gymnasiums_check_passes_against_opponents(players, seat):
    check_env(interop.gymnasium.env(dream.Game(players), opponents=bots.random, seat=seat))


def test_the_learner_is_asked_only_for_its_seat_and_is_paid_its_own_payoff():
    env = interop.gymnasium.env(dream.Game(3), opponents=bots.random, seat="random")
    seats = set()
    for seed in range(20):
        seat, rewards = finish(env, seed)
        assert sum(rewards) == rewards[-1] == env.record.state.outcome.payoffs[seat]
        seats.add(seat)
    assert seats == {0, 1, 2}


def test_opponents_sit_onwards_from_the_learner():
    sat = {}

    def watcher(name):
        return lambda view, actions, rng: sat.setdefault(name, view.seat) * 0 or actions[0]

    finish(interop.gymnasium.env(dream.Game(3), opponents=[watcher("a"), watcher("b")], seat=1), 0)
    assert sat == {"a": 2, "b": 0}
    with pytest.raises(InvalidArgument, match="room for 2 opponents, but was given 1"):
        interop.gymnasium.env(dream.Game(3), opponents=[bots.random])


def test_a_spec_goes_through_json_whole():
    game = dream.Game(2, dream.Rules(target=30, size=2))
    env = interop.gymnasium.env(game, "ansi", opponents=dream.bots.heuristic, seat=1)
    twin = gymnasium.make(EnvSpec.from_json(env.spec.to_json()))
    assert finish(twin, 4) == finish(env, 4)
    assert twin.unwrapped.record == env.record
    assert twin.render() == str(dream.view(env.record.state, 1))


def test_an_id_has_one_shape_and_the_standard_ones_are_registered():
    shapes = {}
    variants = [dream.Rules(), dream.Rules(chain=True), dream.Rules(size=2), dream.Rules(target=9)]
    for game in (dream.Game(n, rules) for n in (1, 2, 3) for rules in variants):
        env = interop.gymnasium.env(game, opponents=bots.random)
        shape = env.action_space, env.observation_space
        assert shapes.setdefault(env.spec.id, shape) == shape
    assert len(shapes) == 9
    made = gymnasium.make("cardrites/dream-3p-v1", opponents=dream.bots.heuristic, seat=2)
    assert (made.action_space, made.observation_space) == shapes["cardrites/dream-3p-v1"]
    assert finish(made, 1)[0] == 2


@pytest.mark.parametrize("adapter", ["gymnasium", "pettingzoo"])
def test_a_reset_takes_a_deck_or_a_position(adapter):
    env = getattr(interop, adapter).env(game := dream.Game(1))
    deck = game.rules.cards
    env.reset(options={"deck": deck, "colour": "blue"})
    assert env.record == Record(game, deck=deck)
    env.reset(seed=1, options={"position": game.new(9)})
    assert dream.view(env.record.state, 0) == dream.view(game.new(9), 0)
    with pytest.raises(InvalidArgument, match="the position"):
        env.reset(options={"position": starmaker.new_game(seed=1)})


def test_a_flat_observation_is_the_same_array_with_the_mask_beside_it():
    flat, usual = interop.pettingzoo.flat_env(dream.Game()), interop.pettingzoo.env(dream.Game())
    api_test(flat, num_cycles=100)
    flat.reset(seed=1), usual.reset(seed=1)
    (seen, *_, info), both = flat.last(), usual.last()[0]
    assert np.array_equal(seen, both["observation"])
    assert np.array_equal(info["action_mask"], both["action_mask"])


def test_a_policy_plays_as_it_does_in_the_environment():
    game = dream.Game(1)
    finish(env := interop.gymnasium.env(game), 5)
    bot = pickle.loads(pickle.dumps(interop.policy_bot(game, lowest_id)))
    assert play_out(game, bot, seed=5) == env.record
    with pytest.raises(BotError, match="is masked"):
        play_out(game, interop.policy_bot(game, lambda seen, mask: mask.argmin()), seed=5)


def test_gymnasium_collects_frames_and_takes_one_opponent_by_name():
    named = gymnasium.make(
        "cardrites/dream-3p-v1", render_mode="ansi_list", opponents="cardrites.dream.bots:heuristic"
    )
    given = interop.gymnasium.env(dream.Game(3), "ansi", opponents=dream.bots.heuristic)
    assert finish(named, 2) == finish(given, 2)
    assert named.unwrapped.record == given.record
    frames = named.render()
    assert len(frames) > 1
    assert frames[-1] == given.render()


@pytest.mark.parametrize("name", ["heuristic", "cardrites.bots:nobody", "not a name"])
def test_an_opponent_that_cannot_be_imported_is_named(name):
    with pytest.raises(InvalidArgument, match=f"the opponent '{name}' can't be imported"):
        gymnasium.make("cardrites/dream-2p-v1", opponents=name)


@pytest.mark.parametrize("name", ["cardrites/dream-2p-v1", "cardrites/starmaker-v1"])
def test_the_calls_by_which_stable_baselines_makes_an_environment_and_gets_its_mask(name):
    interop.gymnasium.env(starmaker.Game())  # The import registers the names.
    with pytest.warns(UserWarning, match="rgb_array"), pytest.raises(TypeError) as refusal:
        gymnasium.make(name, render_mode="rgb_array")
    assert isinstance(refusal.value, InvalidArgument)
    env = gymnasium.make(name)
    _, info = env.reset(seed=0)
    assert np.array_equal(env.get_wrapper_attr("action_masks")(), info["action_mask"])


def test_a_name_with_a_space_makes_an_id():
    env = interop.gymnasium.env(Endless(), opponents=bots.random)
    assert env.spec.id == "cardrites/add_and_pass-2p-v1"
    twin = gymnasium.make(EnvSpec.from_json(env.spec.to_json()))
    twin.reset(seed=0)
    assert twin.unwrapped.record.game == Endless()


@pytest.mark.parametrize(("seat", "steps"), [(0, 5000), (2, 1)])
def test_gymnasium_truncates_an_endless_game_even_if_only_opponents_act(seat, steps):
    env = interop.gymnasium.env(Endless(3), opponents=bots.random, seat=seat)
    env.reset(seed=0)
    ends = [env.step(0)[1:4] for _ in range(steps)]
    assert ends == [(0, False, False)] * (steps - 1) + [(0, False, True)]
    assert len(env.record.actions) == 10_000


def test_pettingzoo_truncates_an_endless_game_and_starts_afresh():
    env, ends = interop.pettingzoo.env(Endless()), {}
    env.reset(seed=0)
    for agent in env.agent_iter(20_000):
        _, reward, terminated, truncated, _ = env.last()
        ends[agent] = reward, terminated, truncated
        env.step(None if truncated else 0)
    assert ends == dict.fromkeys(env.possible_agents, (0, False, True))
    assert (env.agents, len(env.record.actions)) == ([], 10_000)
    env.reset(seed=0)
    assert not any(env.truncations.values())
