"""The values behind a choice, and the parts of a search that can be changed."""

import math
from random import Random

import pytest

from cardrites import InvalidArgument, Record, bots, dream, play_out, starmaker


def decisions(game, bot, seeds):
    for seed in seeds:
        for state in play_out(game, bot, seed=seed).replay():
            if state.outcome is None:
                yield game.view(state, state.to_act), game.legal_actions(state)


@pytest.mark.parametrize(
    ("module", "name"), [(dream, "heuristic"), (starmaker, "heuristic"), (starmaker, "expert")]
)
def test_a_bot_takes_an_action_that_it_values_most(module, name):
    bot, values = getattr(module.bots, name), getattr(module.bots, f"{name}_values")
    for view, actions in decisions(module.Game(), module.bots.heuristic, range(3)):
        found = values(view, actions, Random(1))
        assert tuple(found) == actions
        assert found[bot(view, actions, Random(1))].value == max(v.value for v in found.values())


def test_dreams_expert_takes_the_action_that_it_tried_most():
    game, visits = dream.Game(2, dream.Rules(deck_size=2)), 0
    for view, actions in decisions(game, bots.random, [1]):
        found = dream.bots.expert_values(view, actions, Random(1))
        most = max(value.visits for value in found.values())
        assert tuple(found) == actions
        assert found[dream.bots.expert(view, actions, Random(1))].visits == most
        if visits := most:
            break
    assert visits


def test_a_search_counts_its_visits():
    game = dream.Game(2)
    view, actions = list(decisions(game, bots.random, [1]))[2]
    search = bots.ISMCTS(game, iterations=60)
    found = search.values(view, actions, Random(1))
    assert sum(value.visits for value in found.values()) == 60
    assert all(0 <= value.value <= 1 for value in found.values())
    assert found[search(view, actions, Random(1))].visits == max(v.visits for v in found.values())
    brief = bots.ISMCTS(game, iterations=1).values(view, actions, Random(1))
    assert sum(math.isnan(value.value) for value in brief.values()) == len(actions) - 1


def test_a_search_follows_its_value_function_as_far_as_exploration_lets_it():
    game = dream.Game(1)
    view, actions = next(pair for pair in decisions(game, bots.random, [1]) if len(pair[1]) > 5)

    def most_visits(exploration):
        value = lambda state: [float(len(state.seats[0].discard) > 0)]  # noqa: E731
        search = bots.ISMCTS(game, iterations=200, value=value, exploration=exploration)
        return max(v.visits for v in search.values(view, actions, Random(0)).values())

    assert most_visits(0) > 2 * most_visits(100)


def test_a_rollout_bot_sees_only_the_view_of_the_seat_to_act():
    game, seen = dream.Game(2), []

    def rollout(view, actions, rng):
        seen.append(view.seat == view.to_act)
        return actions[0]

    bots.ISMCTS(game, iterations=3, rollout=rollout)(
        *next(decisions(game, bots.random, [1])), Random(0)
    )
    assert set(seen) == {True}


def test_a_slip_in_a_search_is_named():
    game = dream.Game(2)
    journey = next(decisions(starmaker.Game(), bots.random, [1]))
    with pytest.raises(InvalidArgument, match=r"searches dream, so .* not starmaker\.View"):
        bots.ISMCTS(game)(*journey, Random(0))
    with pytest.raises(InvalidArgument, match="either a bot"):
        bots.ISMCTS(game, rollout=bots.random, value=len)
    with pytest.raises(InvalidArgument, match="exploration must be"):
        bots.ISMCTS(game, exploration=math.nan)
    with pytest.raises(InvalidArgument, match="each of 2 seats"):
        bots.ISMCTS(game, value=lambda _: [1])(*next(decisions(game, bots.random, [1])), Random(0))


def test_bots_go_on_from_a_record():
    game = dream.Game(2)
    assert play_out(Record(game, 3), bots.random) == play_out(game, bots.random, seed=3)
    begun = Record(game, 3).note("Mine.")
    begun = begun.apply(game.legal_actions(begun.state)[-1])
    one, other = (play_out(begun, bots.random, seed=seed) for seed in (1, 2))
    assert (one.seed, one.actions[:1], one.notes) == ("3", begun.actions, begun.notes)
    assert one.state.outcome
    assert one.actions != other.actions
