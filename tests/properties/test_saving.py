"""A seed keeps its game, and what is saved opens."""

import copy
import multiprocessing
import os
import pickle
from concurrent.futures import ProcessPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import cardrites
from cardrites import IllegalAction, Record, Rng, bots, dream, starmaker
from tests.support.helpers import (
    BOTH,
    MODULES,
    fewer,
    games,
    played,
    records,
    seeds,
    viewers,
)
from tests.support.processes import run_python


@pytest.mark.slow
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


@pytest.mark.parametrize("seat", [-1, 6])
def test_a_stored_event_names_a_seat_that_can_exist(seat):
    with pytest.raises(cardrites.FormatError, match=f"no game has the seat {seat}"):
        dream.from_json(dream.Event, dream.to_json(dream.TurnBegan(seat)))
