"""An event that gives away a secret choice earns a warning. Any warning fails other tests."""

import warnings

import attrs
import pytest

from cardrites import Event
from cardrites.testing import BrokenPromise, check_game
from examples.hearts import TRICK, Hearts, Pass
from tests.support.bare import harbour


def card_names(cards):
    return ", ".join(card.name for card in cards)


@attrs.frozen
class Said(Event):
    sentence: str = "Someone passed."
    held: object = None

    def tell(self, names=None):
        return self.sentence


ANNOUNCEMENTS = {
    "by name": lambda cards: Said(f"Someone passed {card_names(cards)}."),
    "by notation": lambda cards: Said(f"Someone passed {cards[0]}."),
    "in a field": lambda cards: Said(held={"action": Pass(cards)}),
    "as own cards": lambda cards: Said(held=[harbour.Card("Boat", cards[0].index)]),
    "without cards": lambda cards: Said(f"Someone thought for {cards[0].index} seconds."),
}


@attrs.frozen
class Loud(Hearts):
    target: int = 1
    how: str = "by name"

    def step(self, state, action):
        after, events = super().step(state, action)
        if isinstance(action, Pass):
            return after, [ANNOUNCEMENTS[self.how](action.cards)]
        return after, events


@pytest.mark.slow
def test_one_warning_shows_both_actions_and_both_tellings():
    with pytest.warns(UserWarning, match="seat 1 with the same view") as caught:
        check_game(Loud(), games=2)
    (warning,) = caught
    assert warning.filename == __file__
    first, second = Loud().legal_actions(Loud().new("check/0/0"))[:2]
    for action in (first, second):
        assert f"{action}: Someone passed {card_names(action.cards)}." in str(warning.message)


@pytest.mark.parametrize("how", ["by notation", "in a field", "as own cards"])
def test_a_card_is_found_however_an_event_holds_it(how):
    with pytest.warns(UserWarning, match="name different cards"):
        check_game(Loud(how=how), games=1)


def test_events_may_differ_in_other_things_than_cards():
    with warnings.catch_warnings(action="error"):
        check_game(Loud(how="without cards"), games=1)


class LoudAndForgetful(Loud):
    def view(self, state, seat):
        return None if state.cards[TRICK] else super().view(state, seat)


def test_a_broken_promise_comes_before_a_warning():
    with warnings.catch_warnings(action="error"), pytest.raises(BrokenPromise):
        check_game(LoudAndForgetful(), games=1)
