"""States are values: nothing changes them, and they hold no history."""

import copy
import inspect
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor

import attrs
import pytest
from hypothesis import given

from cardrites import Record, Rng
from cardrites.starmaker.engine import legal_actions
from cardrites.starmaker.model import payments
from tests.compatibility.test_surface import public_names
from tests.support.helpers import (
    BOTH,
    MODULES,
    calls_in,
    played,
    records,
)


def changeable_fields(kind):
    """Try to set each field. Only a refusal as frozen counts, and not a converter's complaint."""
    found = []
    for field in attrs.fields(kind):
        try:
            setattr(object.__new__(kind), field.name, None)
        except attrs.exceptions.FrozenError:
            continue
        except (TypeError, ValueError):
            pass
        found.append(f"{kind.__name__}.{field.name}")
    return found


def test_no_public_value_can_be_changed():
    kinds = [value for _, value in public_names() if inspect.isclass(value) and attrs.has(value)]
    assert len(kinds) > 50
    assert [field for kind in kinds for field in changeable_fields(kind)] == []
    assert [kind for kind in kinds if kind.__setattr__ is object.__setattr__] == []


@pytest.mark.parametrize(
    "options",
    [{}, {"converter": str}, {"converter": int}, {"validator": attrs.validators.instance_of(int)}],
)
def test_that_check_finds_a_mutable_class_even_if_it_converts_or_validates(options):
    @attrs.define
    class Mutable:
        score: object = attrs.field(**options)

    assert changeable_fields(Mutable) == ["Mutable.score"]


@given(records())
def test_no_call_changes_its_input(record):
    module = MODULES[record.game.name]
    for state in record.replay():
        before = copy.deepcopy(state)
        for action in module.legal_actions(state):
            module.step(state, action)
        module.resample(module.view(state, 0), Rng(1))
        assert state == before
        assert hash(state) == hash(before)
        assert module.legal_actions(state) == module.legal_actions(before)
    with pytest.raises(AttributeError):
        record.state.outcome = None


@given(records())
def test_a_view_is_no_different_from_one_that_its_class_made(record):
    module = MODULES[record.game.name]
    for state in list(record.replay())[::7]:
        view = module.view(state, 0)
        seats = getattr(view, "seats", ())
        assert type(view) is module.View
        for part in (view, *seats, *(entry for seat in seats for entry in seat.bridge)):
            assert {attrs.evolve(part), pickle.loads(pickle.dumps(part))} == {part}
            with pytest.raises(attrs.exceptions.FrozenInstanceError):
                setattr(part, attrs.fields(type(part))[0].name, None)


@BOTH
def test_a_step_costs_no_more_as_the_game_grows_longer(game):
    """Cost is counted in function calls and in the size of a state, never in time."""

    def calls(record, action):
        return calls_in(lambda: record.apply(action))

    long = max((played(game, seed) for seed in range(10)), key=lambda r: len(r.actions))
    late = long.undo(2)
    fresh = Record(game, position=long.undo(3).state).apply(long.actions[-3])
    assert calls(late, long.actions[-2]) == calls(fresh, long.actions[-2])
    sizes = [len(pickle.dumps(state)) for state in long.replay()]
    assert max(sizes) < 1.25 * sizes[0]


@BOTH
def test_threads_can_share_states(game):
    def explore(state):
        actions = game.legal_actions(state)
        return game.view(state, 0), hash(state), [game.step(state, action) for action in actions]

    states = [state for seed in range(3) for state in played(game, seed).replay()]
    expected, interval = list(map(explore, states)), sys.getswitchinterval()
    # Copies list their actions afresh, so the threads also race to fill the caches of payments.
    shared = copy.deepcopy(states)
    caches = [legal_actions._spends, legal_actions._spend, payments._sum_bits]
    for cache in caches:
        cache.cache_clear()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as threads:
            seen = list(threads.map(lambda _: list(map(explore, shared)), range(4)))
    finally:
        sys.setswitchinterval(interval)
    assert seen == [expected] * 4
    assert all(cache.cache_info().currsize for cache in caches) == (game.name == "starmaker")
    assert shared == states
