"""An event of one's own game gets its capital, and a player's name is left alone."""

import attrs
import pytest

from cardrites import Event, Names


@attrs.frozen
class Passed(Event):
    seat: int

    def tell(self, names=None):
        return f"{Names(names)[self.seat]} passed."


@attrs.frozen
class PassedAgain(Passed):
    def tell(self, names=None):
        return super().tell(names).replace(".", " again.")


@pytest.mark.parametrize(
    ("names", "who"), [(None, "Seat 0"), (["you"], "You"), (["iPhoneGuy"], "iPhoneGuy")]
)
def test_a_sentence_gets_a_capital_but_a_name_does_not(names, who):
    assert Passed(0).tell(names) == f"{who} passed."
    assert PassedAgain(0).tell(names=names) == f"{who} passed again."
