"""Good games pass, and a game that breaks one promise is caught for that promise."""

import itertools
import pickle
import random
import sys
from types import SimpleNamespace

import attrs
import pytest

from cardrites import (
    CardritesError,
    Event,
    IllegalAction,
    InvalidArgument,
    Outcome,
    Record,
    Rng,
    dream,
    hosting,
    pages,
    starmaker,
)
from cardrites.pages.guides import guide_of
from cardrites.testing import BrokenPromise, check_game
from examples.harbour import Harbour
from examples.hearts import Hearts
from examples.no_curses import NoCurses
from examples.whist import Whist
from tests.support.long_games import Marathon, Redeals


@pytest.mark.slow
@pytest.mark.parametrize(
    "game",
    [
        starmaker.Game(),
        starmaker.Game(rules=starmaker.Rules(needed=0)),
        *map(dream.Game, (1, 2, 6)),
        dream.Game(3, dream.Rules(chain=True, ascend_to_bridge=True)),
        Whist(),
        Harbour(),
        Hearts(target=20, jack_of_diamonds=True),
        NoCurses(dream.Game(3)),
    ],
    ids=repr,
)
def test_good_games_pass(game):
    assert check_game(game, games=2) is None


@attrs.frozen
class Count:
    secret: int
    total: int = 0
    turns: int = 0

    @property
    def to_act(self):
        return None if self.outcome else self.turns % 2

    @property
    def outcome(self):
        return Outcome.shared("done", [self.turns % 2], 2) if self.total >= 10 else None


@attrs.frozen
class Race:
    """Two seats add 1, 2 or 3 until they reach 10. There is a secret, which nobody needs."""

    name, players = "race", 2

    def new(self, seed):
        return Count(Rng(seed).below(1000)[0])

    def legal_actions(self, state):
        return () if state.outcome else (1, 2, 3)[: 10 - state.total]

    def apply(self, state, action):
        if action not in self.legal_actions(state):
            raise IllegalAction("too_far", self.reason(state))
        return attrs.evolve(state, total=state.total + int(action), turns=state.turns + 1)

    def reason(self, state):
        return "that passes 10"

    def view(self, state, seat):
        return state.total, state.turns

    def resample(self, view, rng):
        return Count(rng.below(1000)[0], *view[:2])


def broken(**members):
    """Make a Race with some members replaced, under a name that pickle can find."""
    name = f"Broken{len(globals())}"
    globals()[name] = type(name, (Race,), members | {"__module__": __name__})
    return globals()[name]()


def mutate(self, state, action):
    after = Race.apply(self, state, action)
    object.__setattr__(state, "secret", state.secret + (state.turns > 1))
    return after


def peek(self, state, seat):
    object.__setattr__(state, "secret", state.secret + 1)


def refuse_threes(self, state, action):
    return Race.apply(self, state, 4 if action == 3 else action)


@attrs.frozen
class Add:
    amount: int

    def __str__(self):
        return "add"

    def __int__(self):
        return self.amount


class Nameless:
    def __eq__(self, other):
        return isinstance(other, Nameless)

    def __hash__(self):
        return 0

    def __int__(self):
        return 5


def offering(*actions):
    return broken(legal_actions=lambda self, state: () if state.outcome else actions)


def by_luck(self, state, action):
    return attrs.evolve(Race.apply(self, state, action), secret=random.random())


DIRECTIONS = itertools.cycle((1, -1))


def in_changing_order(self, state):
    return Race.legal_actions(self, state)[:: next(DIRECTIONS)]


def encoded(**members):
    sound = {"version": 1, "action_count": 3, "observation_size": 1}
    sound |= {"action_id": lambda view, action: action - 1, "observe": lambda view: [view[0] / 10]}
    return broken(encoding=SimpleNamespace(**sound | members))


def refuse_rudely(self, state, action):
    return Race.apply(self, state, [1, 2, 3][: 10 - state.total].index(action) + 1)


class Unfinished(Count):
    def outcome(self):
        return None


FAULTS = [
    ("legality", "outcome is a method", broken(new=lambda _, seed: Unfinished(1))),
    ("legality", "a spectator's view", broken(view=lambda _, state, seat: "ab"[seat])),
    ("legality", "refuse with IllegalAction", broken(apply=refuse_rudely)),
    ("immutability", "apply returned None", broken(apply=lambda *_: None)),
    ("notation", "version must be a whole number", broken(version="1.0")),
    ("encoding", "its own id from 0 to 2", encoded(action_id=lambda view, action: 0)),
    ("encoding", "its own id from 0 to 1", encoded(action_count=2)),
    ("encoding", "has 1 numbers, not 2", encoded(observation_size=2)),
    ("encoding", "must be from 0 to 1", encoded(observe=lambda view: [view[0]])),
    ("encoding", "make it a property", broken(encoding=lambda self: None)),
    ("determinism", "one seed gave two", broken(new=lambda _, seed: Count(random.random()))),
    ("determinism", "keep an Rng in the state", broken(apply=by_luck)),
    ("determinism", "two different views", broken(view=lambda *_: random.random())),
    ("determinism", "two different lists", broken(legal_actions=in_changing_order)),
    ("immutability", "changed the state that it was given", broken(apply=mutate)),
    ("immutability", "view or legal_actions changed", broken(view=peek)),
    ("immutability", "mutable part", broken(new=lambda _, seed: Count([1]))),
    ("immutability", "its own copy", broken(new=lambda _, seed: Count(object()))),
    ("legality", "3 is listed, but refused", broken(apply=refuse_threes)),
    (
        "legality",
        "is not listed, but apply took it",
        broken(apply=lambda _, s, action: Count(s.secret, s.total + action, s.turns + 1)),
    ),
    ("legality", "exactly when it has no outcome", offering()),
    ("legality", "not a set", broken(legal_actions=lambda *_: {1})),
    ("legality", "not a seat", broken(players=1)),
    ("legality", "one payoff for each seat", broken(players=3)),
    ("legality", "raised ZeroDivisionError", broken(view=lambda *_: 1 / 0)),
    ("estimate", "one finite number for each seat", broken(estimate=lambda *_: [0.5])),
    ("estimate", "not .nan, 0.", broken(estimate=lambda *_: [float("nan"), 0])),
    ("notation", "two actions have one notation", offering(Add(1), Add(2))),
    ("notation", "give it a __str__", offering(Nameless())),
    ("pickling", "the game raised", broken(view=lambda _, state, seat: mutate.__code__)),
    ("pickling", "the view came back from pickle unequal", broken(view=lambda *_: UNIQUE)),
    (
        "secrecy",
        "changes when the cards",
        broken(view=lambda _, s, seat: (s.total, s.turns, s.secret)),
    ),
    ("secrecy", "holds the seed or a generator", broken(view=lambda _, s, seat: (0, 0, Rng(1)))),
    ("secrecy", "the refusal of", broken(reason=lambda _, state: f"it is {state.secret}")),
    (
        "secrecy",
        "the actions of seat 0 depend",
        broken(legal_actions=lambda g, s: Race.legal_actions(g, s)[: 1 + s.secret % 3]),
    ),
    ("secrecy", "resample gave two", broken(resample=lambda _, v, rng: Count(random.random(), *v))),
    (
        "secrecy",
        "changed whose turn it is",
        broken(view=lambda _, s, seat: s.total, resample=lambda _, total, rng: Count(0, total)),
    ),
]
UNIQUE = object()


def test_the_race_itself_is_sound():
    assert check_game(Race()) is None
    assert check_game(encoded()) is None


@pytest.mark.parametrize(("promise", "cause", "game"), FAULTS, ids=[f[1] for f in FAULTS])
def test_a_broken_promise_is_named(promise, cause, game):
    with pytest.raises(BrokenPromise, match=cause) as caught:
        check_game(game, max_actions=200)
    assert caught.value.promise == promise
    assert len(str(caught.value).splitlines()) < 70


def test_the_report_is_a_short_record_that_reproduces_the_fault():
    game = broken(view=lambda _, s, seat: (s.total, s.turns, s.total > 5 and s.secret))
    with pytest.raises(BrokenPromise) as caught:
        check_game(game, games=100)
    record = Record.loads(str(caught.value), game)
    assert record == caught.value.record == pickle.loads(pickle.dumps(caught.value)).record
    assert record.actions == (3, 3)


@attrs.frozen
class Told(Event):
    number: int


def telling(step, **members):
    return broken(step=step, **members)


def tells_the_secret(self, state, action):
    return self.apply(state, action), [Told(state.secret)]


class Blind(Race):
    """It can't resample, so its secrets are judged on another deal."""

    step = tells_the_secret

    def __getattribute__(self, name):
        return object.__getattribute__(self, name.replace("resample", "absent"))


@pytest.mark.parametrize(
    ("promise", "cause", "game"),
    [
        ("events", "raised ZeroDivisionError", telling(lambda *_: 1 / 0)),
        ("events", "different states", telling(lambda _, state, action: (state, []))),
        ("events", "not an Event", telling(lambda self, *move: (self.apply(*move), ["Done."]))),
        ("secrecy", "tell seat 0 something that its view hides", telling(tells_the_secret)),
        ("secrecy", "tell seat 0 something that its view hides", Blind()),
    ],
)
def test_a_faulty_step_is_caught(promise, cause, game):
    with pytest.raises(BrokenPromise, match=cause) as caught:
        check_game(game, games=2)
    assert caught.value.promise == promise


@attrs.frozen
class Seeded(Count):
    dealt_from: object = None


class Open(Blind):
    """It shows every seat the whole state."""

    def step(self, state, action):
        return self.apply(state, action), []

    def view(self, state, seat):
        return state


@pytest.mark.parametrize("kept", [str, Rng])
def test_a_view_with_the_seed_fails_though_the_game_has_no_resample(kept, monkeypatch):
    monkeypatch.setattr(Open, "new", lambda _, seed: Seeded(0, dealt_from=kept(seed)))
    with pytest.raises(BrokenPromise, match="secrecy: the view of seat 0 holds the seed"):
        check_game(Open())


def test_views_that_could_not_be_checked_are_reported():
    with pytest.warns(UserWarning, match="not checked: whether a view shows hidden cards"):
        check_game(Open(), games=1)


def test_a_game_that_may_go_on_for_ever_passes():
    check_game(Redeals(), games=6, max_actions=60)


def test_it_is_reported_if_no_game_ended():
    with pytest.warns(UserWarning, match="not checked: outcomes .* within 30 actions"):
        check_game(Marathon(), games=2, max_actions=30)


@pytest.mark.parametrize("on_screen", [True, False])
def test_a_slow_check_shows_its_progress_on_a_screen(on_screen, monkeypatch, capsys):
    monkeypatch.setattr("cardrites.core.progress._QUIET_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: on_screen)
    check_game(Race(), games=2)
    assert ("actions checked" in capsys.readouterr().err) == on_screen


@pytest.mark.parametrize("member", ["name", "players", "version", "guide", "encoding"])
def test_a_member_that_lacks_its_property_is_refused_with_the_cure(member):
    with pytest.raises(CardritesError, match=f"{member} .*(@| a )property"):
        check_game(broken(**{member: lambda self: 2}), games=1)


@pytest.mark.parametrize("use", [hosting.Table, guide_of])
def test_a_guide_that_is_a_method_is_not_ignored(use):
    with pytest.raises(InvalidArgument, match="guide is a method: write @property above it"):
        use(broken(guide=lambda self: pages.Guide(self)))


class HalfWrapped(dream.Game):
    """It forgets `step`."""

    def legal_actions(self, state):
        return NoCurses().legal_actions(state)

    def apply(self, state, action):
        return NoCurses().apply(state, action)


def test_a_subclass_that_overrides_apply_alone_is_caught_and_saves_nothing_that_will_not_load():
    with pytest.raises(BrokenPromise, match=r"apply refuses curse .*, but step takes it"):
        check_game(HalfWrapped(), games=1)
    record = Record(HalfWrapped(), 7).apply("show M3").apply("show AC")
    with pytest.raises(IllegalAction, match="nobody curses"):
        record.step("curse 0 AC")
