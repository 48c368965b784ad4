"""The values behind a choice, and the parts of a search that can be changed."""

import math
from itertools import permutations
from random import Random
from statistics import fmean

import pytest

from cardrites import InvalidArgument, Record, bots, dream, play_out, starmaker
from cardrites.starmaker.engine.resampling import unseen_challenges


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


def test_dreams_expert_takes_the_action_that_it_tried_most_and_tries_more_on_a_larger_budget():
    for view, actions in decisions(dream.Game(2), bots.random, [1]):
        if view.phase == "opening":
            continue
        tries = []
        for budget in (1, 1000):
            found = dream.bots.expert_values(view, actions, Random(1), budget=budget)
            tries.append(max(value.visits for value in found.values()))
            assert tuple(found) == actions
            assert all(0 <= value.value <= 1 for value in found.values())
            choice = dream.bots.expert(view, actions, Random(1), budget=budget)
            assert found[choice].visits == tries[-1]
        assert 1 == tries[0] < tries[1]


def chance_on_facing(state):
    """Turn up every pair of challenges that could come, and ask the expert what each is worth."""
    game, chances = starmaker.Game(), []
    for crisis, companion in permutations(unseen_challenges(game.view(state, 0)), 2):
        faced = starmaker.face(game.intervene(state, f"challenges {crisis} {companion}")[0])
        found = starmaker.bots.expert_values(
            game.view(faced, 0), game.legal_actions(faced), Random()
        )
        chances.append(max(value.value for value in found.values()))
    return fmean(chances)


@pytest.mark.slow
def test_on_a_budget_star_makers_expert_weighs_every_card_and_challenge_that_could_come():
    def gain(state, budget):
        asked = starmaker.view(state), starmaker.legal_actions(state), Random()
        found = starmaker.bots.expert_values(*asked, budget=budget)
        return found[starmaker.Face()].value - found[starmaker.Answer()].value

    journeys = (play_out(starmaker.Game(), starmaker.bots.heuristic, seed=n) for n in range(20))
    states = (state for record in journeys for state in record.replay())
    last_draws = (s for s in states if (s.visit, s.phase, s.answers) == (3, "answering", 4))
    state = next(s for s in last_draws if gain(s, budget=1) != gain(s, budget=30))
    drawn = [starmaker.Game().intervene(state, f"draw {c}")[0] for c in state.draw_layers[0]]
    going_on = fmean(chance_on_facing(starmaker.answer(each)) for each in drawn)
    assert gain(state, budget=30) == pytest.approx(chance_on_facing(state) - going_on, abs=1e-9)


@pytest.mark.parametrize("module", [dream, starmaker])
@pytest.mark.parametrize("name", ["expert", "expert_values"])
@pytest.mark.parametrize("budget", [0, 1.5, "9"])
def test_a_budget_is_a_whole_number(module, name, budget):
    view, actions = next(decisions(module.Game(), bots.random, [1]))
    with pytest.raises(InvalidArgument, match="budget must be"):
        getattr(module.bots, name)(view, actions, Random(1), budget=budget)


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
