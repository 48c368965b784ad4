"""Secrets stay secret."""

import pickle

import pytest
from hypothesis import given

from cardrites import Record, Rng
from tests.support.helpers import BOTH, MODULES, played, records, seeds, viewers


@pytest.mark.slow
@given(records(), seeds)
def test_a_resampled_state_is_possible_and_gives_the_same_view(record, seed):
    module = MODULES[record.game.name]
    for step, state in enumerate(record.replay()):
        viewer = viewers(record.game)[(seed + step) % (record.game.players + 1)]
        view = module.view(state, viewer)
        guess = module.resample(view, Rng(seed))
        assert module.view(guess, viewer) == view
        assert module.from_json(module.State, module.to_json(guess)) == guess
        if viewer == state.to_act:
            assert module.legal_actions(guess) == module.legal_actions(state)


@BOTH
def test_no_seed_or_generator_is_in_anything_that_a_seat_is_given(game):
    module, seed = MODULES[game.name], "a-very-secret-seed"
    record = Record(game, seed)
    for action in played(game, seed).actions:
        record, events = record.step(action)
        given = [module.view(record.state, 0), *(event.seen_by(0) for event in events)]
        everything = pickle.dumps(given) + "".join(map(module.to_json, given)).encode()
        assert seed.encode() not in everything
        assert b"rng" not in everything.lower()


@BOTH
def test_the_resampler_cannot_see_the_true_cards(game):
    state = game.new(1)
    twin = game.resample(game.view(state, 0), Rng(2))
    assert twin != state
    assert game.resample(game.view(twin, 0), Rng(3)) == game.resample(game.view(state, 0), Rng(3))
