"""OpenSpiel's own checks and algorithms, and the truth of chance and of information states."""

import copy
import pickle
import pickletools
from base64 import b64decode
from collections import Counter
from random import Random

import attrs
import numpy as np
import pyspiel
import pytest
from open_spiel.python import observation
from open_spiel.python.algorithms import generate_playthrough, ismcts, mcts, outcome_sampling_mccfr
from open_spiel.python.bots.uniform_random import UniformRandomBot

from cardrites import (
    BotError,
    InvalidArgument,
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
from tests.interop.endless import Endless
from tests.support.bare.whist import Whist

spiel_game = interop.openspiel.game


def dealt(game, seed):
    state, rng = spiel_game(game).new_initial_state(), Random(seed)
    while state.is_chance_node():
        state.apply_action(rng.choice(state.legal_actions()))
    return state


def observer(game, **kind):
    return observation.make_observation(spiel_game(game), pyspiel.IIGObservationType(**kind))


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


@pytest.mark.parametrize(
    ("text", "game"),
    [
        ("cardrites_dream", dream.Game()),
        ("cardrites_dream(players=3,target=35)", dream.Game(3, dream.Rules(target=35))),
        ("cardrites_dream(size=1,deck_size=1,target=3,cards=M0 M1 2C 3P M4 5C)", SMALL_DREAM),
        (
            "cardrites_dream(chain=True,implode_hidden=False,values=courts:10 M0:22)",
            dream.Game(
                2, dream.Rules(chain=True, implode_hidden=False, values={"courts": 10, "M0": 22})
            ),
        ),
        ("cardrites_starmaker", starmaker.Game()),
        ("cardrites_starmaker(visits=5)", starmaker.Game(rules=starmaker.Rules(visits=5))),
        (
            "cardrites_starmaker(visits=7,needed=6,values=J:10)",
            starmaker.Game(rules=starmaker.Rules(visits=7, needed=6, values={"J": 10})),
        ),
    ],
)
def test_our_games_are_loaded_by_name_with_their_house_rules(text, game):
    assert pyspiel.load_game(text).ours == game
    assert pyspiel.load_game(str(spiel_game(game))).ours == game


def test_a_game_with_other_orders_and_a_game_of_your_own_are_loaded_by_their_text():
    for game in dream.Game(2, dream.Rules(orders=dict.fromkeys(tarot.DECK, "draw"))), Whist():
        assert pyspiel.load_game(str(spiel_game(game))).ours == game


def test_a_bad_parameter_is_named():
    with pytest.raises(InvalidArgument, match="players"):
        pyspiel.load_game("cardrites_dream(players=9)")
    with pytest.raises(pyspiel.SpielError, match="Unknown parameter 'goal'"):
        pyspiel.load_game("cardrites_dream(goal=9)")


def test_dream_is_dealt_from_chance_and_ends_as_its_record_does():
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
            assert state.observation_string(seat) == str(dream.view(record.state, seat))
    won, lost = record.state.outcome.payoffs
    assert state.returns() == [won - lost, lost - won]


class Recalls:
    """Numbers each run of views, events and own actions, and notes its strings and tensors."""

    def __init__(self, game):
        self.numbers, self.found, self.decided = {}, set(), set()
        self.observer = observer(game, perfect_recall=True)

    def walk(self, state, choose, pasts=None, events=()):
        if state.is_chance_node():
            for number in choose(state.legal_actions()):
                self.walk(state.child(number), choose)
            return
        table, keys = state.node.table, []
        for seat in range(len(table.seats)):
            view = attrs.evolve(dream.view(table, seat), rules=None)
            seen = (pasts and pasts[seat], tuple(event.seen_by(seat) for event in events), view)
            keys.append(self.numbers.setdefault(seen, len(self.numbers)))
            self.observer.set_from(state, seat)
            ones = self.observer.tensor.nonzero()[0].tobytes()
            self.found.add((keys[seat], self.observer.string_from(state, seat), ones))
        if table.outcome is None:
            self.decided.add(keys[table.to_act])
            actions = state.node.by_id()
            for number in choose(sorted(actions)):
                pasts = [*keys]
                pasts[table.to_act] = (keys[table.to_act], number)
                self.walk(state.child(number), choose, pasts, dream.step(table, actions[number])[1])

    def check_that_each_determines_the_others(self):
        counts = [len(set(column)) for column in zip(*self.found, strict=True)]
        assert counts == [len(self.found)] * 3


@pytest.mark.slow
def test_small_dreams_states_share_a_tensor_and_a_string_exactly_when_a_seat_cant_tell_them_apart():
    recalls = Recalls(SMALL_DREAM)
    recalls.walk(spiel_game(SMALL_DREAM).new_initial_state(), list)
    recalls.check_that_each_determines_the_others()
    assert len(recalls.decided) == 37_414


@pytest.mark.parametrize(
    ("players", "rules"),
    [
        (1, {"size": 2, "deck_size": 3}),
        (2, {"size": 2, "deck_size": 1, "ascend_to_bridge": True}),
        (2, {"size": 1, "deck_size": 3, "chain": True}),
        (3, {"size": 1, "deck_size": 1}),
    ],
)
def test_the_tensor_has_perfect_recall_under_house_rules(players, rules):
    game = dream.Game(players, dream.Rules(cards="M0 M1 M2 M3 M4 M5 M6 M9 AW 2C", **rules))
    recalls, spiel = Recalls(game), spiel_game(game)
    for seed in range(150):
        # Few deals, so that games share their beginnings.
        state, rng = dealt(game, seed % 5), Random(seed)
        recalls.walk(state, lambda numbers, rng=rng: [rng.choice(numbers)])
    recalls.check_that_each_determines_the_others()
    assert len(state.information_state_tensor(0)) == spiel.information_state_tensor_size()


def test_an_information_state_can_be_read():
    state, seen = (
        spiel_game(SMALL_DREAM).new_initial_state(),
        observer(SMALL_DREAM, perfect_recall=True),
    )
    deal = [f"deal {card}" for card in ("5C", "M1", "3P", "M4", "2C", "M0")]
    for text in (*deal, "show M1", "show 2C", "play 3P down"):
        state.apply_action(state.string_to_action(text))
    assert [state.information_state_string(seat) for seat in (0, 1)] == [
        "seat 0; hand M1; 0: show M1; 1: show ?; shown M1 2C; drew 3P; 0: play down 3P",
        "seat 1; hand 2C; 0: show ?; 1: show 2C; shown M1 2C; 0: play down ?",
    ]
    seen.set_from(state, 0)
    assert seen.dict["draws"].tolist() == [[0, 0, 0, 0, 0, 1]]
    assert seen.dict["verbs"][:3].argmax(axis=1).tolist() == [0, 0, 2]
    assert seen.tensor.tolist() == state.information_state_tensor(0)


def test_another_games_information_state_tells_its_views_and_actions():
    state = dealt(Whist(), 0)
    seat, number = state.current_player(), state.legal_actions()[0]
    told = state.child(number).information_state_string(seat).splitlines()
    assert (told[0], told[2]) == (f"seat {seat}", f"> {state.action_to_string(number)}")
    assert told[1].startswith(f"View(seat={seat}, ")


@attrs.frozen
class WhistWithSets:
    """Its views are equal whenever Whist's are, but list their cards in a new order each time."""

    rng = Random(0)

    def __getattr__(self, name):
        return getattr(Whist(), name)

    def view(self, state, seat):
        hand = Whist().view(state, seat).hand
        return dict.fromkeys(self.rng.sample(hand, len(hand)))


def test_equal_views_are_told_in_the_same_words():
    assert len({dealt(WhistWithSets(), 0).information_state_string(0) for _ in range(3)}) == 1


@pytest.mark.parametrize(
    ("game", "size"),
    [(SMALL_DREAM, 258), (dream.Game(1), 3663), (dream.Game(2), 6818), (dream.Game(6), 20598)],
)
def test_the_tensor_has_the_size_that_the_manual_gives(game, size):
    spiel = spiel_game(game)
    assert spiel.get_type().provides_information_state_tensor
    assert spiel.information_state_tensor_shape() == [size]


@pytest.mark.parametrize(
    "game", [dream.Game(2, dream.Rules(chain=True)), starmaker.Game(), Whist()]
)
def test_a_tensor_that_a_game_lacks_is_refused(game):
    assert not spiel_game(game).get_type().provides_information_state_tensor
    with pytest.raises(InvalidArgument, match="has no information state tensor"):
        dealt(game, 0).information_state_tensor(0)


def test_a_public_observer_is_shown_no_hand():
    public = observer(
        dream.Game(2), perfect_recall=False, private_info=pyspiel.PrivateInfoType.NONE
    )
    told = {public.string_from(dealt(dream.Game(2), seed), 0) for seed in range(3)}
    assert told == {str(dream.view(dream.new_game(seed=0), None))}
    assert public.tensor is None


@pytest.mark.parametrize(
    ("public", "recall", "private"),
    [
        (True, True, "NONE"),
        *((True, recall, "ALL_PLAYERS") for recall in (False, True)),
        *((False, False, private) for private in ("NONE", "ALL_PLAYERS")),
        (False, True, "SINGLE_PLAYER"),
    ],
)
def test_any_other_observer_is_none(public, recall, private):
    private = getattr(pyspiel.PrivateInfoType, private)
    made = observer(SMALL_DREAM, public_info=public, perfect_recall=recall, private_info=private)
    assert made is None


def test_a_private_observer_is_shown_the_hand_and_not_the_table():
    state = dealt(dream.Game(2), 0)
    told = observer(dream.Game(2), public_info=False, perfect_recall=False).string_from(state, 0)
    words = told.split()
    hands = [[str(card) in words for card in seat.hand] for seat in state.node.table.seats]
    assert hands == [[True] * 3, [False] * 3]
    assert len(told) < len(state.observation_string(0))


@pytest.mark.parametrize("game", [SMALL_DREAM, starmaker.Game(), Whist()], ids=repr)
def test_openspiel_writes_a_playthrough_to_the_end(game):
    lines = generate_playthrough.playthrough_lines(str(spiel_game(game)), seed=0)
    assert "IsTerminal() = True" in lines


def test_an_observer_takes_no_parameters():
    with pytest.raises(InvalidArgument, match="takes no parameters"):
        observation.make_observation(spiel_game(SMALL_DREAM), params={"detail": 1})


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
    assert guess.information_state_tensor(0) == state.information_state_tensor(0)
    with pytest.raises(InvalidArgument, match="was guessed, and has no history"):
        guess.information_state_tensor(1)
    assert guess.observation_tensor(0) == state.observation_tensor(0)
    assert guess.observation_tensor(1) != state.observation_tensor(1)


def test_mccfr_runs_on_full_dream():
    solver = outcome_sampling_mccfr.OutcomeSamplingSolver(spiel_game(dream.Game(2)))
    for _ in range(3):
        solver.iteration()
    chances = solver.average_policy().action_probabilities(dealt(dream.Game(2), 0))
    assert sum(chances.values()) == pytest.approx(1)


def test_openspiels_search_plays_alike_on_one_seed():
    def deep_searcher(spiel, seed):
        rng = np.random.RandomState(seed)
        rollouts = mcts.RandomRolloutEvaluator(1, rng)
        return ismcts.ISMCTSBot(spiel, rollouts, 2.0, 20, random_state=rng)

    guest = interop.openspiel.as_our_bot(SMALL_DREAM, deep_searcher)
    one, other = ([play_out(SMALL_DREAM, guest, seed=n).actions for n in range(8)] for _ in "12")
    assert one == other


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


def test_a_bot_that_needs_its_seat_is_given_it():
    def seated(spiel, seed, seat):
        return UniformRandomBot(seat, np.random.RandomState(seed))

    game = dream.Game(2)
    assert play_out(game, interop.openspiel.as_our_bot(game, seated), seed=0).state.outcome
    fixed = interop.openspiel.as_our_bot(game, lambda spiel, seed: seated(spiel, seed, 0))
    with pytest.raises(BotError, match="give make_bot a parameter named 'seat'"):
        play_out(game, fixed, seed=0)


def copies(state):
    spiel = state.get_game()
    yield spiel.deserialize_state(state.serialize())
    yield pyspiel.deserialize_game_and_state(pyspiel.serialize_game_and_state(spiel, state))[1]
    yield pickle.loads(pickle.dumps(state))
    yield copy.deepcopy(state)


def test_a_long_game_is_copied_whole_and_each_copy_goes_its_own_way():
    state = dealt(Endless(), 0)
    for move in range(1200):
        state.apply_action(move % 2)
    for twin in copies(state):
        assert (twin.history(), str(twin)) == (state.history(), str(state))
        assert twin.information_state_string(1) == state.information_state_string(1)
        twin.apply_action(1)
        assert (twin.current_player(), twin.observation_string(0)) == (1, "601")
    assert state.observation_string(0) == "600"


@pytest.mark.parametrize("game", [dream.Game(2), starmaker.Game()], ids=repr)
def test_a_state_and_a_guess_are_serialized_as_plain_data(game):
    state = dealt(game, 0)
    guess = state.resample_from_infostate(0, lambda: 0.25)
    for start in state, guess:
        moved = start.child(start.legal_actions()[0])
        written = pickletools.genops(b64decode(moved.serialize().partition("__dict__=")[2]))
        words = {value for _, value, _ in written if isinstance(value, str)}
        assert words - {(0.25).hex()} == {"node", "builtins", "tuple"}
        for twin in copies(moved):
            assert twin.node.table == moved.node.table
            assert twin.legal_actions() == moved.legal_actions()
            assert twin.information_state_string(0) == moved.information_state_string(0)


def test_a_guess_from_a_view_is_copied_but_not_serialized():
    class Copier:
        def step(self, state):
            with pytest.raises(InvalidArgument, match="has no history to serialize"):
                state.serialize()
            return copy.deepcopy(state).legal_actions()[0]

    guest = interop.openspiel.as_our_bot(SMALL_DREAM, lambda spiel, seed: Copier())
    assert play_out(SMALL_DREAM, guest, seed=0).state.outcome


def test_an_endless_game_is_cut_off_as_a_tie():
    state = dealt(Endless(), 0)
    for _ in range(state.get_game().max_game_length()):
        assert not state.is_terminal()
        state.apply_action(0)
    assert (state.is_terminal(), state.legal_actions(), state.returns()) == (True, [], [0, 0])
    assert state.current_player() == pyspiel.PlayerId.TERMINAL
