"""`check_game` samples wide steps and long games, and still finds a fault in one corner."""

from collections import Counter

import attrs
import pytest

from cardrites import Event, IllegalAction, Outcome
from cardrites.testing import BrokenPromise, check_game

pytestmark = pytest.mark.filterwarnings("ignore:not checked.* no resample")


@attrs.frozen
class Walk:
    seed: str
    left: int

    @property
    def to_act(self):
        return 0 if self.left else None

    @property
    def outcome(self):
        return None if self.left else Outcome.shared("done", [0], 1)


@attrs.frozen
class Moved(Event):
    pass


@attrs.frozen
class Rare(Event):
    def tell(self, names=None):
        return ""


STEPPED, VIEWED = Counter(), Counter()


@attrs.frozen
class Corridor:
    """It has `width` actions at each of `length` steps, and may have a fault at one of them."""

    name, players = "corridor", 1
    width: int = 2
    length: int = 2
    fault: str = ""
    bad_action: int = 0
    bad_step: int = -1  # At every step, if negative.
    bad_seed: str = ""  # In every game, if empty.

    def has(self, fault, state, action):
        here = self.bad_step < 0 or self.bad_step == self.length - state.left
        chosen = (fault, action) == (self.fault, self.bad_action)
        return chosen and here and self.bad_seed in ("", state.seed)

    def new(self, seed):
        return Walk(seed, self.length)

    def legal_actions(self, state):
        return range(self.width if state.left else 0)

    def apply(self, state, action):
        if action not in self.legal_actions(state) or self.has("refused", state, action):
            raise IllegalAction("no", "not that")
        return Walk(state.seed, state.left - 1)

    def step(self, state, action):
        STEPPED[state] += 1
        after = self.apply(state, action)
        if self.has("stuck", state, action):
            return state, [Moved()]
        if self.has("raises", state, action):
            raise ZeroDivisionError
        return after, [Rare() if self.has("rare event", state, action) else Moved()]

    def view(self, state, seat):
        VIEWED[state.seed] += 1
        return state.left


def test_the_costly_work_at_a_step_does_not_grow_with_its_width():
    calls = []
    for width in (600, 1200):
        STEPPED.clear()
        check_game(Corridor(width, length=3), games=1)
        calls.append(dict(STEPPED))
    assert calls[0] == calls[1]


def test_most_late_steps_of_later_games_are_spared_the_costly_work():
    VIEWED.clear()
    check_game(Corridor(length=300), games=3)
    assert VIEWED["check/0/2"] < 0.6 * VIEWED["check/0/1"]


@pytest.mark.parametrize("action", [0, 137, 299])
def test_a_fault_in_one_action_of_hundreds_is_found_by_one_game(action):
    with pytest.raises(BrokenPromise, match=f"different states for {action}"):
        check_game(Corridor(300, 2, "stuck", action, 0), games=1)


@pytest.mark.parametrize("action", [0, 444, 799])
def test_the_samples_go_round_all_the_actions(action):
    with pytest.raises(BrokenPromise, match=f"different states for {action}"):
        check_game(Corridor(800, 11, "stuck", action), games=1)


def test_a_fault_at_one_late_step_is_found_by_one_game():
    with pytest.raises(BrokenPromise, match="different states") as caught:
        check_game(Corridor(2, 300, "stuck", 1, 277), games=1)
    assert len(caught.value.record.actions) == 277


@pytest.mark.parametrize(
    ("width", "fault", "cause"),
    [
        (100, "refused", "listed, but refused"),
        (2, "raises", "raised ZeroDivisionError"),
        (2, "rare event", "not an Event"),
    ],
)
def test_some_faults_are_found_even_at_a_step_that_is_not_sampled(width, fault, cause):
    with pytest.raises(BrokenPromise, match=cause):
        check_game(Corridor(width, 120, fault, 1, 111, "check/0/2"), games=3)
