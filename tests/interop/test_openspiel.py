"""OpenSpiel's own checks and algorithms, and the truth of chance and of information states."""

import pickle
from collections import Counter
from random import Random

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import ismcts, mcts, outcome_sampling_mccfr

from cardrites import (
    Record,
    bots,
    dream,
    information_state,
    interop,
    lab,
    play_out,
    starmaker,
    tarot,
)
from examples.small_dream import SMALL_DREAM
from examples.whist import Whist

spiel_game = interop.openspiel.game


def dealt(game, seed):
    state, rng = spiel_game(game).new_initial_state(), Random(seed)
    while state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))
    return state


def searcher(spiel, seed):
    rng = np.random.RandomState(seed)
    return ismcts.ISMCTSBot(spiel, mcts.RandomRolloutEvaluator(1, rng), 2.0, 5, random_state=rng)


@pytest.mark.parametrize(
    "game", [dream.Game(2), dream.Game(3), SMALL_DREAM, starmaker.Game(), Whist()], ids=repr
)
def test_openspiels_random_simulation_passes(game):
    pyspiel.random_sim_test(spiel_game(game), num_sims=2, serialize=True, verbose=False)


def test_a_game_is_loaded_by_its_text_and_pickled():
    spiel = spiel_game(dream.Game(3, dream.Rules(target=30)))
    for twin in (pyspiel.load_game(str(spiel)), pickle.loads(pickle.dumps(spiel))):
        assert (str(twin), twin.num_players()) == (str(spiel), 3)


def test_dream_is_dealt_from_chance_and_has_the_keys_of_its_record():
    game, rng = dream.Game(2), Random(0)
    state = dealt(game, 0)
    drawn = [tarot.DECK[number] for number in state.history()]
    assert len(drawn) == 26
    record = Record(game, deck=drawn + [card for card in tarot.DECK[::-1] if card not in drawn])
    while not state.is_terminal():
        number = rng.choice(state.legal_actions())
        record = record.apply(state.action_to_string(number))
        state.apply_action(number)
        for seat in (0, 1):
            assert state.information_state_string(seat) == information_state(record, seat)
    won, lost = record.state.outcome.payoffs
    assert state.returns() == [won - lost, lost - won]


def test_star_makers_draw_has_the_chances_of_the_real_shuffle():
    state = dealt(starmaker.Game(), 0)
    state.apply_action(0)
    chances = {state.action_to_string(number): p for number, p in state.chance_outcomes()}
    firsts = (starmaker.apply(starmaker.new_game(seed=seed), "answer") for seed in range(2000))
    seen = Counter(f"deal {first.hand[0]}" for first in firsts)
    assert {name: count / 2000 for name, count in seen.items()} == pytest.approx(chances, abs=0.025)


def test_an_information_state_recalls_what_a_view_forgets():
    start = Record(dream.Game(2), 0).apply("show 6W").apply("show M6")
    one = start.apply("ascend M6").apply("discard M15")
    other = start.apply("ascend M15").apply("discard M6")
    seat = start.state.to_act
    assert dream.view(one.state, seat) == dream.view(other.state, seat)
    assert information_state(one, seat) != information_state(other, seat)


def test_an_information_state_recalls_who_resigned_first():
    start = Record(dream.Game(4), 7)
    one, other = (start.intervene(f"resign {a}").intervene(f"resign {5 - a}") for a in (2, 3))
    assert dream.view(one.state, 0) == dream.view(other.state, 0)
    assert information_state(one, 0) != information_state(other, 0)


def test_an_information_state_holds_no_secret():
    start = Record(dream.Game(2), 0)
    picks = [start.apply(action) for action in dream.legal_actions(start.state)]
    assert [len({information_state(pick, seat) for pick in picks}) for seat in (0, 1)] == [3, 1]


def test_equal_information_states_have_equal_views():
    views = {}
    for seed in range(150):
        record = play_out(SMALL_DREAM, bots.random, seed=seed)
        while record.actions:
            view = dream.view(record.state, 0)
            assert views.setdefault(information_state(record, 0), view) == view
            record = record.undo()


def test_resampling_keeps_the_information_state_and_changes_the_rest():
    state = dealt(dream.Game(2), 1)
    guess = state.resample_from_infostate(0, pyspiel.UniformProbabilitySampler(1, 0.0, 1.0))
    assert guess.information_state_string(0) == state.information_state_string(0)
    assert guess.observation_tensor(0) == state.observation_tensor(0)
    assert guess.observation_tensor(1) != state.observation_tensor(1)


def test_mccfr_runs_on_full_dream():
    solver = outcome_sampling_mccfr.OutcomeSamplingSolver(spiel_game(dream.Game(2)))
    for _ in range(3):
        solver.iteration()
    chances = solver.average_policy().action_probabilities(dealt(dream.Game(2), 0))
    assert sum(chances.values()) == pytest.approx(1)


def test_bots_cross_both_ways():
    game = dream.Game(2)
    spiel = spiel_game(game)
    seated = [interop.openspiel.as_spiel_bot(dream.bots.heuristic, 0), searcher(spiel, 0)]
    state = dealt(game, 0)
    while not state.is_terminal():
        state.apply_action(seated[state.current_player()].step(state))
    assert state.returns() == [1, -1]
    guest = interop.openspiel.as_our_bot(game, searcher)
    assert [*lab.simulate(game, [guest, bots.random], games=2, seed=0).wins] == [
        "searcher",
        "random",
    ]
