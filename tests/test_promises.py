"""What both games promise, at every step, for every number of seats and every variant."""

import copy
import multiprocessing
import os
import pickle
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import cardrites
from cardrites import IllegalAction, InvalidArgument, Record, Rng, bots, dream, starmaker
from tests.soaking import soak
from tests.support import (
    MODULES,
    calls_in,
    candidates,
    fewer,
    games,
    played,
    records,
    run_python,
    seeds,
    texts,
    viewers,
)

BOTH = pytest.mark.parametrize("game", [dream.Game(3), starmaker.Game()], ids=repr)


@fewer(2)
@given(records())
def test_listed_actions_apply_and_all_others_are_refused(record):
    module = MODULES[record.game.name]
    for state in record.replay():
        legal = module.legal_actions(state)
        assert len(set(legal)) == len(legal)
        assert bool(legal) == (state.outcome is None) == (state.to_act is not None)
        net = candidates(state)
        assert set(legal) <= set(net)
        for action in net:
            refusal = module.why_not(state, action)
            assert (refusal is None) == (action in legal)
            if refusal is None:
                assert module.apply(state, action) == module.step(state, str(action))[0]
                continue
            with pytest.raises(IllegalAction) as caught:
                module.apply(state, action)
            assert caught.value.args == refusal.args
            assert (refusal.code == "game_over") == (state.outcome is not None)


@given(records())
def test_a_seat_out_of_turn_is_refused_before_anything_else(record):
    module = MODULES[record.game.name]
    for state in record.replay():
        for seat in [*range(record.game.players + 1), None]:
            if seat == state.to_act is not None:
                assert module.legal_actions(state, seat=seat) == module.legal_actions(state)
            else:
                assert module.legal_actions(state, seat=seat) == ()
                assert module.why_not(state, "nonsense", seat=seat).code == "not_your_turn"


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


@fewer(2)
@given(records())
def test_json_round_trips_at_every_step_and_plays_on_identically(record):
    module = MODULES[record.game.name]

    def reloaded(kind, value):
        loaded = module.from_json(kind, module.to_json(value))
        assert loaded == value
        return loaded

    first, *states = record.replay()
    loaded = first
    for step, (action, expected) in enumerate(zip(record.actions, states, strict=True)):
        viewer = viewers(record.game)[step % (record.game.players + 1)]
        loaded, events = module.step(loaded, reloaded(module.Action, action))
        assert loaded == expected
        loaded = reloaded(module.State, loaded)
        assert loaded.seed == record.seed
        reloaded(module.View, module.view(loaded, viewer))
        for event in events:
            assert reloaded(module.Event, event.seen_by(viewer)).tell().endswith(".")


@given(records())
def test_the_winners_share_a_payoff_of_one(record):
    outcome = record.state.outcome
    assert len(outcome.payoffs) == record.game.players
    for seat, payoff in enumerate(outcome.payoffs):
        assert payoff == (1 / len(outcome.winners) if seat in outcome.winners else 0)


class KeptRecord(RuleBasedStateMachine):
    """A record that is played, undone, annotated and reloaded keeps pace with a list of states."""

    @initialize(game=games, seed=seeds)
    def start(self, game, seed):
        self.game, self.record = game, Record(game, seed)
        self.states, self.notes = [game.new(seed)], []

    @rule(choices=st.lists(st.integers(0, 99), min_size=1, max_size=12))
    def act(self, choices):
        for choice in choices:
            if legal := self.game.legal_actions(self.states[-1]):
                action = legal[choice % len(legal)]
                self.states.append(self.game.apply(self.states[-1], action))
                self.record = self.record.apply(str(action))

    @precondition(lambda self: len(self.states) > 1)
    @rule()
    def undo(self):
        self.states.pop()
        self.notes = [note for note in self.notes if note.after < len(self.states)]
        self.record = self.record.undo()

    @rule(text=st.text(max_size=30), label=st.text(max_size=5))
    def note(self, text, label):
        self.notes.append(cardrites.Note(len(self.states) - 1, text, label))
        self.record = self.record.note(text, label)

    @rule()
    def reload(self):
        loaded = Record.loads(self.record.dumps(), type(self.game))
        assert loaded == self.record
        self.record = loaded

    @rule()
    def go_on_from_here(self):
        self.record = Record(self.game, position=self.record.state)
        self.states, self.notes = self.states[-1:], []

    @invariant()
    def agrees(self):
        assert list(self.record.replay()) == self.states
        assert list(self.record.notes) == self.notes


TestKeptRecord = KeptRecord.TestCase
TestKeptRecord.settings = settings(stateful_step_count=25)


@BOTH
def test_a_record_saved_at_any_step_goes_on_as_the_unsaved_one(game):
    whole = played(game, 5)
    record = Record(game, 5)
    for action in whole.actions:
        record = Record.loads(record.dumps(), type(game)).apply(action)
    assert record == whole
    assert record.state == whole.state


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


def test_a_seed_gives_one_game_under_any_hash_seed():
    script = (
        "from cardrites import *\n"
        "for game in dream.Game(4, dream.Rules(chain=True)), starmaker.Game():\n"
        "    record = play_out(game, bots.random, seed=3)\n"
        "    print(record.dumps(), game.resample(game.view(record.undo(9).state, 0), Rng(1))"
        ".__getstate__())"
    )
    runs = [
        run_python("-c", script, env=os.environ | {"PYTHONHASHSEED": seed}, check=True).stdout
        for seed in ("0", "1", "4242")
    ]
    assert runs[0] == runs[1] == runs[2]
    assert cardrites.play_out(starmaker.Game(), bots.random, seed=3).dumps() in runs[0]


def things(game):
    record = played(game, 2).undo(5).note("a note")
    state = record.state
    actions = game.legal_actions(state)
    events = game.step(state, actions[0])[1]
    return [game, record, state, game.view(state, 0), actions, events, bots.random, Rng(1)]


def test_everything_survives_pickle_deepcopy_and_a_spawn_pool():
    values = things(dream.Game(3)) + things(starmaker.Game())
    with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")) as pool:
        returned = list(pool.map(copy.copy, values))
    for copies in (pickle.loads(pickle.dumps(values)), copy.deepcopy(values), returned):
        assert copies == values
        assert list(map(hash, copies)) == list(map(hash, values))
        assert dream.apply(copies[2], copies[4][0]) == dream.apply(values[2], values[4][0])


@pytest.mark.parametrize(
    "error",
    [
        IllegalAction("a_code", "a sentence"),
        cardrites.FormatError("a reason", 3, "a.txt"),
        cardrites.BotError("a fault", Record(dream.Game(), 1)),
        cardrites.UnknownCard("a card"),
        cardrites.ImpossiblePosition("a position"),
    ],
    ids=lambda error: type(error).__name__,
)
def test_errors_are_ours_and_survive_pickle(error):
    assert isinstance(error, cardrites.CardritesError)
    for twin in (pickle.loads(pickle.dumps(error)), copy.deepcopy(error)):
        assert (type(twin), str(twin), vars(twin)) == (type(error), str(error), vars(error))


@BOTH
def test_what_is_printed_is_ascii_and_reprs_are_short(game):
    record = Record(game, 4)
    for action in played(game, 4).actions:
        record, events = record.step(action)
        shown = [game, record, record.state, game.view(record.state, 0), action]
        assert all(len(repr(thing)) < 110 for thing in shown)
        assert "".join(texts([*shown, *events, game.why_not(record.state, "face")])).isascii()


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


def test_the_other_games_state_or_a_wrong_seat_is_named():
    state = starmaker.new_game(seed=1)
    for call in (dream.legal_actions, lambda s: dream.apply(s, "x"), lambda s: dream.view(s, 0)):
        with pytest.raises(InvalidArgument, match=r"a dream\.State, not a starmaker\.State"):
            call(state)
    with pytest.raises(InvalidArgument, match=r"the view must be a starmaker\.View"):
        starmaker.resample(state, Rng(1))
    with pytest.raises(InvalidArgument, match="rng must be an Rng, not an int"):
        starmaker.resample(starmaker.view(state), 1)
    with pytest.raises(InvalidArgument, match="seat must be 0, not 1"):
        starmaker.view(state, 1)
    with pytest.raises(InvalidArgument, match="seat must be from 0 to 1, not -1"):
        dream.view(dream.new_game(), -1)
    with pytest.raises(InvalidArgument, match="seat must be a whole number"):
        starmaker.apply(state, "face", seat="0")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: dream.Drew(0, None).tell("Ada"), "not the one text 'Ada'"),
        (lambda: dream.Drew(0, None).tell(True), "names must be a sequence"),
        (lambda: dream.Drew(0, None).tell({0: "Ada"}), "names must be a sequence"),
        (lambda: dream.Drew(0, None).tell([0]), "a name must be a str"),
        (lambda: cardrites.Outcome("won", [0], {0: 1, 1: -1}), "the payoffs must be a sequence"),
        (lambda: dream.Drew(0, None).seen_by(False), "seat must be a whole number"),
        (lambda: starmaker.FinalReached().seen_by("0"), "seat must be a whole number"),
        (lambda: cardrites.piles.draw("AS KD"), "not the one text 'AS KD'"),
        (lambda: Rng(1).shuffle("AS KD"), "not the one text 'AS KD'"),
        (lambda: cardrites.Outcome("won", None, [1]), "the winners must be a sequence"),
        (lambda: cardrites.Outcome("won", [1], [1]), "a winner must be 0, not 1"),
        (lambda: cardrites.Outcome("won", [], ["1"]), "a payoff must be a finite number"),
        (lambda: cardrites.Outcome("won", [], [float("nan")]), "a payoff must be a finite number"),
        (lambda: cardrites.Outcome(None, [], [1]), "the ending must be a str"),
        (lambda: cardrites.Outcome.shared("won", [], 10**12), "players must be from 1 to 1000"),
        (lambda: bots.random(None, (), None), "the game is over"),
        (lambda: dream.Game().with_setting("target", None), "target must be a str"),
    ],
)
def test_a_slip_in_an_argument_is_named(call, cause):
    with pytest.raises(InvalidArgument, match=cause):
        call()


@pytest.mark.parametrize("seat", [-1, 6])
def test_a_stored_event_names_a_seat_that_can_exist(seat):
    with pytest.raises(cardrites.FormatError, match=f"no game has the seat {seat}"):
        dream.from_json(dream.Event, dream.to_json(dream.TurnBegan(seat)))


@BOTH
def test_threads_can_share_states(game):
    def explore(state):
        actions = game.legal_actions(state)
        return game.view(state, 0), hash(state), [game.step(state, action) for action in actions]

    # Copies have not yet listed their actions, so the threads race to do that too.
    states = [state for seed in range(3) for state in played(game, seed).replay()]
    shared, interval = copy.deepcopy(states), sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as threads:
            seen = list(threads.map(lambda _: list(map(explore, shared)), range(4)))
    finally:
        sys.setswitchinterval(interval)
    assert seen == [list(map(explore, states))] * 4
    assert shared == states


def test_a_short_soak_reaches_every_ending():
    endings = {"vision", "implosion", "called", "epiphany", "faded", "homecoming"}
    assert {name for name, count in soak(range(300)).items() if count} > endings
