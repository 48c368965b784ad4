"""`check_game` holds a guide to its promises."""

import attrs
import pytest

from cardrites import InvalidArgument, pages
from cardrites.testing import BrokenPromise, check_game
from examples.attic import Attic, AtticGuide


def with_offers(change):
    class Faulty(AtticGuide):
        def offers(self, situation):
            return change(super().offers(situation))

    global Changed  # The game must be found by pickle.

    class Changed(Attic):
        @property
        def guide(self):
            return Faulty(self)

    return Changed()


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda offers: offers[:1], "leave is legal, but the page has no offer"),
        (lambda offers: [attrs.evolve(o, label="Go") for o in offers], "the label 'Go'"),
        (lambda offers: [*offers, pages.Offer("Burn", "burn")], "burn, which is not legal"),
        (lambda offers: [attrs.evolve(o, cards=["?"]) for o in offers], "is in no zone"),
        (lambda offers: [attrs.evolve(o, field="a") for o in offers], "is not on the page"),
        (lambda offers: [pages.Offer("Wait", step="wait")], "keep is legal, but"),
        (lambda offers: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_a_faulty_guide_is_found(change, fault):
    with pytest.raises(BrokenPromise, match=fault) as caught:
        check_game(with_offers(change), games=1)
    assert (caught.value.promise, caught.value.record.actions) == ("guide", ())


def test_a_sound_guide_passes():
    with pytest.warns(UserWarning, match="has no resample"):
        check_game(with_offers(lambda offers: offers), games=3)


def test_a_stewards_method_on_a_guide_is_refused_and_not_ignored():
    with pytest.raises(InvalidArgument, match=r"take is a method of pages\.Steward"):
        type("Mine", (pages.Guide,), {"take": lambda *_: None})
