import hashlib

import numpy as np
import pytest
from hypothesis import given

from cardrites import Rng, dream, interop, starmaker, tarot
from tests.support.helpers import fewer, played, records, seeds


@given(records())
def test_each_legal_action_has_an_id_of_its_own(record):
    game = record.game
    for state in record.replay():
        view, actions = game.view(state, state.to_act), game.legal_actions(state)
        ids = {game.encoding.action_id(view, action) for action in actions}
        assert len(ids) == len(actions)
        assert all(0 <= number < game.encoding.action_count for number in ids)


@fewer(3)
@given(records())
def test_an_environment_shows_what_the_encoding_observes(record):
    game, env = record.game, interop.pettingzoo.env(record.game)
    env.reset(seed=int(record.seed))
    for state, action in zip(record.replay(), record.actions, strict=False):
        while env.terminations[env.agent_selection]:
            env.step(None)
        for seat in {0, state.to_act}:
            expected = np.float32(game.encoding.observe(game.view(state, seat)))
            assert np.array_equal(env.observe(f"player_{seat}")["observation"], expected)
        env.step(game.encoding.action_id(game.view(state, state.to_act), action))


@pytest.mark.slow
@given(records(), seeds)
def test_different_views_have_different_observations(record, seed):
    game, views = record.game, {}
    for step, state in enumerate(record.replay()):
        seat = (seed + step) % game.players
        twin = game.resample(game.view(state, None), Rng(step))
        nearby = [game.apply(state, action) for action in game.legal_actions(state)[-3:]]
        for view in (game.view(each, seat) for each in (state, twin, *nearby)):
            numbers = tuple(game.encoding.observe(view))
            assert len(numbers) == game.encoding.observation_size
            assert 0 <= min(numbers) <= max(numbers) <= 1
            assert views.setdefault(numbers, view) == view


@pytest.mark.parametrize("players", range(1, 7))
@pytest.mark.parametrize("order", ["draw", "exhume", "return"])
def test_the_slots_hold_the_fullest_hands_and_bridges(players, order):
    """Every seat curses seat 0 whenever it can, and every card has the same order."""

    def gang_up(view, actions):
        curses = [a for a in actions if isinstance(a, dream.Curse) and a.target == 0]
        return (curses or actions)[0]

    for chain in (False, True):
        game = dream.Game(
            players, dream.Rules(chain=chain, orders=dict.fromkeys(tarot.DECK, order))
        )
        state = game.new(1)
        while actions := game.legal_actions(state):
            assert len(game.encoding.observe(game.view(state, 0))) == game.encoding.observation_size
            state = game.apply(state, gang_up(game.view(state, state.to_act), actions))


def test_a_spend_is_a_subset_of_the_hands_positions():
    state = starmaker.position(hand="2D AH 8H", crisis="6C", companion="3C", seed=1)
    view, encoding = starmaker.view(state), starmaker.Game().encoding
    ids = {str(a): encoding.action_id(view, a) for a in starmaker.legal_actions(state)}
    assert ids == {
        "spend crisis 2D 8H": 3 + 0b101 - 1,
        "spend companion 2D AH": 3 + 31 + 0b011 - 1,
        "spend companion AH 8H": 3 + 31 + 0b110 - 1,
        "depart": 2,
    }


@pytest.mark.parametrize(
    ("game", "digest"),
    [
        (starmaker.Game(), "5c0f6735fac0"),
        (dream.Game(1), "dd6e0dc20dd2"),
        (dream.Game(4), "3379c661f379"),
    ],
    ids=repr,
)
def test_version_1_never_changes(game, digest):
    """A trained agent depends on every id and every number."""
    encoding, seen = game.encoding, []
    for seed in range(5):
        for state in played(game, seed).replay():
            view = game.view(state, state.to_act or 0)
            seen += [f"{number:.4f}" for number in encoding.observe(view)]
            seen += [str(encoding.action_id(view, a)) for a in game.legal_actions(state)]
    assert encoding.version == 1
    assert hashlib.sha256(" ".join(seen).encode()).hexdigest()[:12] == digest
